// A weighted sum along a row or a column, with the same weights on both sides.
struct State {
    vec4 sum;
};

State begin() {
    return State(vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    // Left to itself, a compiler rounds one way in a loop and another where it is unrolled.
    s.sum = fma(vec4(weight(abs(dx + dy))), c, s.sum);
}

vec4 end(State s) {
    return s.sum;
}
