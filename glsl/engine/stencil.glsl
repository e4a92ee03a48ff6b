// Runs one stencil over the tile and the MARGIN that later stencils read around it.
// An invocation keeps a block of results in registers, and `fold` reads each of its inputs once.
void run() {
    const ivec2 block = ivec2(BLOCK_X, BLOCK_Y);
    const uvec2 blocks = uvec2(BLOCKS_X, BLOCKS_Y);
    uint lane = gl_LocalInvocationIndex;
    bool has_block = blocks.x * blocks.y == 256u || lane < blocks.x * blocks.y;
#if IS_ROW
    ivec2 share = ivec2(lane / blocks.y, lane % blocks.y) * block;
#else
    ivec2 share = ivec2(lane % blocks.x, lane / blocks.x) * block;
#endif
    // The last block would stick out by this much. It moves back, to read only inside the tile.
    const ivec2 excess = ivec2(blocks) * block - ivec2(EXTENT_X, EXTENT_Y);
    ivec2 back = ivec2(equal(share, (ivec2(blocks) - 1) * block)) * excess;
    ivec2 corner = tf_tile_corner() - ivec2(MARGIN_X, MARGIN_Y) + share - back;

    vec4 results[BLOCK_X * BLOCK_Y];
    if (has_block) {
        STATE states[BLOCK_X * BLOCK_Y];
        TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
            states[i] = BEGIN(corner + ivec2(i % BLOCK_X, i / BLOCK_X));
        }
        fold(states, corner);
        TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
            results[i] = POINTS(END(states[i]), corner + ivec2(i % BLOCK_X, i / BLOCK_X));
        }
#if !FIRST && !LAST
    }
    // The results replace the inputs, which others may still be reading.
    barrier();
    if (has_block) {
#endif
        TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
            const ivec2 within = ivec2(i % BLOCK_X, i / BLOCK_X);
            const bool is_always_own = all(greaterThanEqual(within, excess));
            if (is_always_own || all(greaterThanEqual(within, back))) {
                WRITE(corner + within, results[i]);
            }
        }
    }
#if !LAST
    // In a compute shader this orders shared memory too.
    barrier();
#endif
}
