struct State {
    vec4 result;
};

State begin() {
    return State(vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    s.result.rgb += weight((dy + SIDE_Y / 2) * SIDE_X + dx + SIDE_X / 2) * c.rgb;
    if (dx == 0 && dy == 0) s.result.a = c.a;
}

vec4 end(State s) {
    return s.result;
}
