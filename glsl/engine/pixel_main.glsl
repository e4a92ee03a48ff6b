// A kernel without stencils. An invocation makes several pixels, as far apart as the workgroup's
// invocations reach.
void main() {
    const ivec2 side = ivec2(LANES_X, LANES_Y);
    // Invocations fill bands of LANES_DOWN rows, column by column.
    uint lane = gl_LocalInvocationIndex;
    uint column = lane / uint(LANES_DOWN);
    ivec2 group = ivec2(tf_band.xy + gl_WorkGroupID.xy);
    ivec2 first = tf_window.xy + group * side * ivec2(REPEAT_X, REPEAT_Y)
        + ivec2(column % uint(side.x), column / uint(side.x) * uint(LANES_DOWN) + lane % uint(LANES_DOWN));

    // All loads come before any store, so that they are in flight together.
    vec4 results[REPEAT_X * REPEAT_Y];
    TF_UNROLL for (int i = 0; i < REPEAT_X * REPEAT_Y; i++) {
        ivec2 p = min(first + side * ivec2(i % REPEAT_X, i / REPEAT_X), tf_window.zw);
        results[i] = POINTS(PIXEL(p), p);
    }
    TF_UNROLL for (int i = 0; i < REPEAT_X * REPEAT_Y; i++) {
        ivec2 p = first + side * ivec2(i % REPEAT_X, i / REPEAT_X);
        tf_out_store(bool(IS_PARTIAL) ? min(p, tf_window.zw) : p, results[i]);
    }
    END_TILE
}
