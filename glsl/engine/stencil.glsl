#define FIRST_TAP(chunk) ivec2(chunk % CHUNKS_X * CHUNK_X - RADIUS_X, chunk / CHUNKS_X * CHUNK_Y - RADIUS_Y)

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
    // The inputs are read in unrolled chunks. A window that is not too large is a single chunk.
    CHUNK_LOOP for (int chunk = 0; chunk < CHUNKS_X * CHUNKS_Y; chunk++) {
        TF_UNROLL for (int k = 0; k < CHUNK_X * CHUNK_Y; k++) {
            vec4 c = TAP(corner + (FIRST_TAP(chunk) + ivec2(k % CHUNK_X, k / CHUNK_X)));
            TF_UNROLL for (int i = 0; i < BLOCK_X * BLOCK_Y; i++) {
                CONSTANT ivec2 away = FIRST_TAP(chunk)
                    + ivec2(k % CHUNK_X - i % BLOCK_X, k / CHUNK_X - i / BLOCK_X);
                if (abs(away.x) <= RADIUS_X && abs(away.y) <= RADIUS_Y) {
                    ADD(states[i], c, away.x, away.y);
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
    // In a compute shader this orders shared memory too.
    barrier();
#endif
}
