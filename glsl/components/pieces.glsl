// A mask is held in words, each of 8x4 pixels by rows. A piece is a set of pixels that are
// connected within their word. It is a node of the union-find forest.
const ivec2 WORD = ivec2(8, 4);
const uint FIRST_COLUMN = 0x01010101u;
const uint LAST_COLUMN = 0x80808080u;
const uint FIRST_ROW = 0x000000ffu;

// A node that no piece has, and that is always a root.
const uint ANCHOR = 0u;

// The size of the mask, in words.
uniform ivec2 words;

uint bit_of(ivec2 p) {
    return 1u << ((p.y & 3) * 8 + (p.x & 7));
}

// `bits` with their eight neighbours.
uint grown(uint bits) {
    uint wide = bits | (bits << 1 & ~FIRST_COLUMN) | (bits >> 1 & ~LAST_COLUMN);
    return wide | wide << 8 | wide >> 8;
}

// Removes the piece that holds the lowest bit. Pieces are numbered in this order.
uint take_piece(inout uint rest) {
    uint piece = rest == ~0u ? rest : rest & ~(rest - 1u);
    for (uint before = 0u; piece != before; piece = grown(piece) & rest) before = piece;
    rest ^= piece;
    return piece;
}

// The first pieces of all words lie together, and then the second ones. Most words have few, so
// the part of the forest that is in use stays in the cache.
uint node_of(ivec2 word, int number) {
    return uint(word.y << 16 | number * words.x + word.x) + 1u;
}

ivec2 texel_of(uint node) {
    return ivec2((node - 1u) & 0xffffu, (node - 1u) >> 16);
}
