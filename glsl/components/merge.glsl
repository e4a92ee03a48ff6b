// Unites each piece with those that it touches in the words before its own.

// Left, above, and above to either side.
ivec2 neighbour(int side) {
    return ivec2(side == 1 ? 0 : side == 3 ? 1 : -1, side == 0 ? 0 : -1);
}

// The pixels of each neighbour that lie next to `piece`.
uvec4 reach(uint piece) {
    if (!bool(CORNERS)) return uvec4((piece & FIRST_COLUMN) << 7, piece << 24, 0u, 0u);
    uint left = (grown(piece & FIRST_COLUMN) & FIRST_COLUMN) << 7;
    return uvec4(left, grown(piece & FIRST_ROW) << 24, piece << 31, (piece & 0x80u) << 17);
}

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    // Outside the mask a load gives zero.
    uint rest = imageLoad(mask, word).x;
    if (rest == 0u) return;

    uvec4 around;
    TF_UNROLL for (int side = 0; side < 4; side++) {
        around[side] = imageLoad(mask, word + neighbour(side)).x;
    }
    // Links that others imply: to the left within a solid area, and across a corner that the
    // word above bridges.
    if ((rest & around.x & around.y & around.z) == ~0u) around.x = 0u;
    if ((around.y & 1u << 24) != 0u) around.z = 0u;
    if ((around.y & 1u << 31) != 0u) around.w = 0u;

    for (int number = 0; rest != 0u; number++) {
        uvec4 touched = reach(take_piece(rest)) & around;
        for (int side = 0; side < 4; side++) {
            uint others = around[side];
            for (int other = 0; (others & touched[side]) != 0u; other++) {
                if ((take_piece(others) & touched[side]) == 0u) continue;
                unite(node_of(word, number), node_of(word + neighbour(side), other));
            }
        }
    }
}
