// A node of the forest is a texel of `parents`. Its top bit is no part of its place.
const uint TOP_BIT = 0x80000000u;

// A node that has no texel, and that is always a root.
const uint ANCHOR = 0u;

uint node_at(ivec2 texel) {
    return uint(texel.y << 16 | texel.x) + 1u;
}

ivec2 texel_of(uint node) {
    return ivec2((node - 1u) & 0xffffu, (node - 1u) >> 16 & 0x7fffu);
}
