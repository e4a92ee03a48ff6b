// A weighted sum along a row or a column, with the same weights on both sides.
struct State {
    vec4 sum;
};

State begin() {
    return State(vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    s.sum += weight(abs(dx + dy)) * c;
}

vec4 end(State s) {
    return s.sum;
}
