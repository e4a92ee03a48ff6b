// A stencil: how far each colour varies within a disk.
uniform float gain = 1.0;

struct State {
    vec3 least, most;
    float alpha;
};

State begin() {
    return State(vec3(1e30), vec3(-1e30), 0.0);
}

void add(inout State s, vec4 c, int dx, int dy) {
    if (dx * dx + dy * dy > tf_halo * tf_halo) return;
    s.least = min(s.least, c.rgb);
    s.most = max(s.most, c.rgb);
    if (dx == 0 && dy == 0) s.alpha = c.a;
}

vec4 end(State s) {
    return vec4(gain * (s.most - s.least), s.alpha);
}
