struct State {
    vec4 centre;
    vec3 around;
};

State begin() {
    return State(vec4(0.0), vec3(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    bool on_an_axis = dx == 0 || dy == 0;
    if (dx == 0 && dy == 0) {
        s.centre = c;
    } else if (on_an_axis == (RADIUS == 1)) {
        s.around += c.rgb;
    }
}

vec4 end(State s) {
    vec3 rgb = RADIUS == 1 ? 4.0 * s.centre.rgb - s.around : 8.0 * s.centre.rgb - 0.5 * s.around;
    return vec4(rgb, s.centre.a);
}
