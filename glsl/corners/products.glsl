// The products of Sobel's two slopes with each other. A slope's two sides are summed apart, so that
// they round alike, and a flat picture has none.
struct State {
    vec2 before;
    vec2 after;
};

State begin() {
    return State(vec2(0.0), vec2(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    vec2 weighted = c.x * vec2(2 - abs(dy), 2 - abs(dx));
    s.before += mix(vec2(0.0), weighted, lessThan(ivec2(dx, dy), ivec2(0)));
    s.after += mix(vec2(0.0), weighted, greaterThan(ivec2(dx, dy), ivec2(0)));
}

vec4 end(State s) {
    vec2 slope = s.after - s.before;
    return vec4(slope.xxy * slope.xyy, 1.0);
}
