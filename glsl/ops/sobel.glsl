vec4 end(State s) {
    vec4 slopes[3], sums[3];
    TF_UNROLL for (int i = 0; i < 3; i++) {
        vec4 a = s.taps[3 * i], b = s.taps[3 * i + 1], c = s.taps[3 * i + 2];
        slopes[i] = c - a;
        sums[i] = a + c + 2.0 * b;
    }
    vec4 within_lines = slopes[0] + slopes[2] + 2.0 * slopes[1];
    vec4 between_lines = sums[2] - sums[0];
#if BOTH
    return TF_KEEP_ALPHA(sqrt(within_lines * within_lines + between_lines * between_lines), s.taps[4]);
#else
    vec4 gradient = ACROSS == TF_BLOCK_IS_ROW ? between_lines : within_lines;
    return TF_KEEP_ALPHA(bool(SIGNED) ? gradient : abs(gradient), s.taps[4]);
#endif
}
