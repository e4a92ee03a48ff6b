// A stencil that keeps its whole window, as three lines that cross the invocation's block. Pixels
// next to one another then share lines, and the compiler does the work on each line once.
struct State {
    vec4 taps[9];
};

State begin() {
    State s;
    TF_UNROLL for (int i = 0; i < 9; i++) {
        s.taps[i] = vec4(0.0);
    }
    return s;
}

void add(inout State s, vec4 c, int dx, int dy) {
    s.taps[4 + (bool(TF_BLOCK_IS_ROW) ? 3 * dx + dy : 3 * dy + dx)] = c;
}
