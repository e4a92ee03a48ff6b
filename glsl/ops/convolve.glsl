struct State {
    vec4 sum;
    vec4 centre;
};

State begin() {
    return State(vec4(0.0), vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    s.sum += weight((dy + SIDE_Y / 2) * SIDE_X + dx + SIDE_X / 2) * c;
    if (dx == 0 && dy == 0) s.centre = c;
}

vec4 end(State s) {
    return TF_KEEP_ALPHA(s.sum, s.centre);
}
