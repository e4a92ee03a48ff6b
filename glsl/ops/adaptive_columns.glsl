// The sum of a column's levels, and its middle one. Both are whole, and exact as floats.
struct State {
    float sum;
    float middle;
};

State begin() {
    return State(0.0, 0.0);
}

void add(inout State s, vec4 c, int dx, int dy) {
    float level = floor(c.r * 255.0 + 0.5);
    s.sum += level;
    if (dy == 0) s.middle = level;
}

vec4 end(State s) {
    return vec4(s.sum, s.middle, 0.0, 1.0);
}
