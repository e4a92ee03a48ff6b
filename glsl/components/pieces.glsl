// A piece is a set of pixels that are connected within their word. It is a node of the forest.

// The size of the mask, in words.
uniform ivec2 words;

// `bits` with their neighbours: eight if corners connect, and else four.
uint grown(uint bits) {
    uint wide = bits | (bits << 1 & ~FIRST_COLUMN) | (bits >> 1 & ~LAST_COLUMN);
    uint tall = bool(CORNERS) ? wide : bits;
    return wide | tall << 8 | tall >> 8;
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
    return node_at(word + words * ivec2(number & 7, bool(CORNERS) ? 0 : number >> 3));
}
