// Adds each input of a block to every state whose window holds it, with no loop at run time.
void fold(inout STATE states[BLOCK_X * BLOCK_Y], ivec2 corner) {
    TF_UNROLL for (int y = -RADIUS_Y; y < BLOCK_Y + RADIUS_Y; y++) {
        TF_UNROLL for (int x = -RADIUS_X; x < BLOCK_X + RADIUS_X; x++) {
            vec4 c = TAP(corner + ivec2(x, y));
            TF_UNROLL for (int j = max(y - RADIUS_Y, 0); j < min(y + RADIUS_Y + 1, BLOCK_Y); j++) {
                TF_UNROLL for (int i = max(x - RADIUS_X, 0); i < min(x + RADIUS_X + 1, BLOCK_X); i++) {
                    ADD(states[j * BLOCK_X + i], c, x - i, y - j);
                }
            }
        }
    }
}
