// Runs one stencil over the tile and the MARGIN that later stencils read around it.
// An invocation keeps a block of results in registers, and reads each input of the block once.
void run() {
    const ivec2 extent = ivec2(EXTENT_X, EXTENT_Y);
    const uvec2 blocks = uvec2(BLOCKS_X, BLOCKS_Y);
    uint lane = gl_LocalInvocationIndex;
#if LANES_GO_DOWN
    ivec2 share = ivec2(lane / blocks.y, lane % blocks.y) * ivec2(BLOCK_X, BLOCK_Y);
#else
    ivec2 share = ivec2(lane % blocks.x, lane / blocks.x) * ivec2(BLOCK_X, BLOCK_Y);
#endif
    // A block that would stick out moves back, so that it reads only inside the tile.
    ivec2 offset = bool(FITS_EXACTLY) ? share : min(share, extent - ivec2(BLOCK_X, BLOCK_Y));
    ivec2 corner = tf_tile_corner() - ivec2(MARGIN_X, MARGIN_Y) + offset;

    STATE states[BLOCK_X * BLOCK_Y];
    TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
        states[i] = BEGIN();
    }
    ROW_LOOP for (int y = -RADIUS_Y; y < BLOCK_Y + RADIUS_Y; y++) {
        COLUMN_LOOP for (int x = -RADIUS_X; x < BLOCK_X + RADIUS_X; x++) {
            vec4 c = TAP(corner + ivec2(x, y));
            TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
                if (abs(x - i % BLOCK_X) <= RADIUS_X && abs(y - i / BLOCK_X) <= RADIUS_Y) {
                    ADD(states[i], c, x - i % BLOCK_X, y - i / BLOCK_X);
                }
            }
        }
    }

#if !FIRST && !LAST
    // The results replace the inputs, which others may still be reading.
    barrier();
#endif
    TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
        const ivec2 within = ivec2(i % BLOCK_X, i / BLOCK_X);
        if (bool(FITS_EXACTLY) || all(greaterThanEqual(offset + within, share))) {
            WRITE(corner + within, POINTS(END(states[i]), corner + within));
        }
    }
#if !LAST
    barrier();
#endif
}
