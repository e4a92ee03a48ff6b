// The pixels whose grey is above 0. None is anchored.
uvec2 classify(ivec2 corner) {
    ivec2 last = image_size() - 1;
    uint bits = 0u;
    for (int y = 0; y < WORD.y; y++) {
        TF_UNROLL for (int x = 0; x < 8; x++) {
            ivec2 p = corner + ivec2(x, y);
            ivec2 inside = min(p, last);
            bits |= grey(image_load(inside)) > 0.0 && inside == p ? bit_of(ivec2(x, y)) : 0u;
        }
    }
    return uvec2(bits, 0u);
}
