// Regions as the connected components of a mask.
uint pixels_of(ivec2 word) {
    return imageLoad(mask, word).x;
}

Piece take(inout uint rest, ivec2 word, int number) {
    ivec2 root = texel_of(root_of(node_of(word, number)));
    ivec2 origin = ivec2(root.x % words.x, root.y) * WORD;
    return Piece(take_piece(rest), imageLoad(numbers, root).x - first_region, origin, 0u);
}

// Near enough to matter, all that is set is connected.
bool is_part(Piece piece, ivec2 p) {
    return (pixels_of(p >> ivec2(3, 2)) & bit_of(p)) != 0u;
}
