// A weighted sum along a row or a column, with the same weights on both sides.
layout(std140) uniform Weights {
    vec4 weights[RADIUS / 4 + 1];
};

struct State {
    vec4 sum;
};

State begin() {
    return State(vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    int away = abs(dx + dy);
    s.sum += weights[away >> 2][away & 3] * c;
}

vec4 end(State s) {
    return s.sum;
}
