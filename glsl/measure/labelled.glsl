// Regions as the pixels that have one label.
uint pixels_with(ivec2 word, uint least, uint most) {
    uint bits = 0u;
    for (int i = 0; i < 32; i++) {
        uint label = label_at(word * WORD + ivec2(i & 7, i >> 3));
        bits |= uint(label >= least && label <= most) << i;
    }
    return bits;
}

uint pixels_of(ivec2 word) {
    return pixels_with(word, 1u, ~0u);
}

Piece take(inout uint rest, ivec2 word, int number) {
    uint label = label_at(word * WORD + first_of(rest));
    uint bits = pixels_with(word, label, label);
    rest &= ~bits;
    uint region = rank_of(label) - first_region;
    uint origin = records[min(region, region_count - 1u) * RECORD + MAXIMA_AT + ORIGIN];
    return Piece(bits, region, ivec2(origin & 0xffffu, origin >> 16), label);
}

bool is_part(Piece piece, ivec2 p) {
    return label_at(p) == piece.label;
}
