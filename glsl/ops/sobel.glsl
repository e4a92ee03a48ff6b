struct State {
    vec3 gx;
    vec3 gy;
    float alpha;
};

State begin() {
    return State(vec3(0.0), vec3(0.0), 0.0);
}

void add(inout State s, vec4 c, int dx, int dy) {
    if (dx != 0) s.gx += float(dx * (2 - abs(dy))) * c.rgb;
    if (dy != 0) s.gy += float(dy * (2 - abs(dx))) * c.rgb;
    if (dx == 0 && dy == 0) s.alpha = c.a;
}

vec4 end(State s) {
#if BOTH
    return vec4(sqrt(s.gx * s.gx + s.gy * s.gy), s.alpha);
#else
    vec3 gradient = bool(ACROSS) ? s.gx : s.gy;
    return vec4(bool(SIGNED) ? gradient : abs(gradient), s.alpha);
#endif
}
