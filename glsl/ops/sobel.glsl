vec4 end(State s) {
    vec3 slopes[3], sums[3];
    TF_UNROLL for (int i = 0; i < 3; i++) {
        vec3 a = s.taps[3 * i].rgb, b = s.taps[3 * i + 1].rgb, c = s.taps[3 * i + 2].rgb;
        slopes[i] = c - a;
        sums[i] = a + c + 2.0 * b;
    }
    vec3 within_lines = slopes[0] + slopes[2] + 2.0 * slopes[1];
    vec3 between_lines = sums[2] - sums[0];
#if BOTH
    return vec4(sqrt(within_lines * within_lines + between_lines * between_lines), s.taps[4].a);
#else
    vec3 gradient = ACROSS == TF_BLOCK_IS_ROW ? between_lines : within_lines;
    return vec4(bool(SIGNED) ? gradient : abs(gradient), s.taps[4].a);
#endif
}
