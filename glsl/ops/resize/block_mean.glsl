vec4 pixel(ivec2 p) {
    vec4 sum = vec4(0.0);
    TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
        sum += tf_load(p * ivec2(BLOCK_X, BLOCK_Y) + ivec2(i % BLOCK_X, i / BLOCK_X));
    }
    return sum / float(BLOCK_X * BLOCK_Y);
}
