// A mask is held in words, each of 8x4 pixels by rows.
const ivec2 WORD = ivec2(8, 4);
const uint FIRST_COLUMN = 0x01010101u;
const uint LAST_COLUMN = 0x80808080u;
const uint FIRST_ROW = 0x000000ffu;

uint bit_of(ivec2 p) {
    return 1u << ((p.y & 3) * 8 + (p.x & 7));
}

// The place in its word of the first of these pixels.
ivec2 first_of(uint bits) {
    return ivec2(findLSB(bits) & 7, findLSB(bits) >> 3);
}
