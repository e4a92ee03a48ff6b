// Every order that is one swap away from a member.
layout(std430) readonly buffer Members {
    uvec2 members[];
};

layout(std430) writeonly buffer Found {
    uvec2 found[];
};

uniform uint swaps;
uniform uint depth;

uint card_at(uvec2 order, uint place) {
    return (place < 8u ? order.x : order.y) >> place % 8u * 4u & 15u;
}

uvec2 at_place(uint bits, uint place) {
    bits <<= place % 8u * 4u;
    return place < 8u ? uvec2(bits, 0u) : uvec2(0u, bits);
}

void each(uint index) {
    uvec2 order = members[index / swaps];
    // The swaps are numbered (0, 1), (0, 2), (1, 2), (0, 3) and so on.
    uint left = index % swaps, right = 1u;
    for (; left >= right; right++) left -= right;
    uint change = card_at(order, left) ^ card_at(order, right);
    order ^= at_place(change, left) | at_place(change, right);
    found[index] = uvec2(order.x, bitfieldInsert(order.y, depth, 24, 8));
}
