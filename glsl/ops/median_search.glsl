// Narrows the range that holds the median by halves. Each end then moves on to a value that is in
// the window, so it takes about as many rounds as the samples have bits in use, and 33 at most.
vec4 pixel(ivec2 p) {
    uvec4 low = uvec4(0u);
    uvec4 high = uvec4(~0u);
    while (low != high) {
        uvec4 pivot = low + (high - low) / 2u;
        uvec4 below = low;
        uvec4 above = high;
        uvec4 count = uvec4(0u);
        for (int y = -RADIUS; y <= RADIUS; y++) {
            for (int start = -RADIUS; start <= RADIUS; start += RUN) {
                TF_UNROLL for (int i = 0; i < RUN; i++) {
                    int x = start + i;
                    if (x <= RADIUS && x * x + y * y <= MOST_SQUARE) {
                        uvec4 key = key_of(tf_load(p + ivec2(x, y)));
                        uvec4 is_below = -uvec4(lessThanEqual(key, pivot));
                        count -= is_below;
                        below = max(below, key & is_below);
                        above = min(above, key | is_below);
                    }
                }
            }
        }
        TF_UNROLL for (int i = 0; i < 4; i++) {
            if (count[i] > uint(TAPS / 2)) {
                high[i] = below[i];
            } else {
                low[i] = above[i];
            }
        }
    }
    return float_of(low);
}
