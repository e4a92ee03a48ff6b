// The products of Sobel's two slopes with each other.
struct State {
    vec2 slope;
};

State begin() {
    return State(vec2(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    s.slope += c.x * vec2(dx * (2 - abs(dy)), dy * (2 - abs(dx)));
}

vec4 end(State s) {
    return vec4(s.slope.xxy * s.slope.xyy, 1.0);
}
