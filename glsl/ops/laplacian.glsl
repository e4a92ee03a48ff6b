struct State {
    vec4 centre;
    vec4 around;
};

State begin() {
    return State(vec4(0.0), vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    bool on_an_axis = dx == 0 || dy == 0;
    if (dx == 0 && dy == 0) {
        s.centre = c;
    } else if (on_an_axis == (RADIUS == 1)) {
        s.around += c;
    }
}

vec4 end(State s) {
    vec4 c = RADIUS == 1 ? 4.0 * s.centre - s.around : 8.0 * s.centre - 0.5 * s.around;
    return TF_KEEP_ALPHA(c, s.centre);
}
