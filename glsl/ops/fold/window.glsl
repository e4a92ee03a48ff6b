// The pixels within RADIUS of the centre: a disk, or all of a line.
struct State {
    vec4 so_far;
};

State begin() {
    return State(nothing());
}

void add(inout State s, vec4 c, int dx, int dy) {
    if (bool(IS_LINE) || dx * dx + dy * dy <= RADIUS * RADIUS) s.so_far = join(s.so_far, c);
}

vec4 end(State s) {
    return finish(s.so_far);
}
