// The pixels of an ellipse with these radii, or all of a line.
struct State {
    vec4 so_far;
};

State begin() {
    return State(nothing());
}

void add(inout State s, vec4 c, int dx, int dy) {
    ivec3 scaled = ivec3(dx * RADIUS_Y, dy * RADIUS_X, RADIUS_X * RADIUS_Y);
    ivec3 square = scaled * scaled;
    if (bool(IS_LINE) || square.x + square.y <= square.z) s.so_far = join(s.so_far, c);
}

vec4 end(State s) {
    return finish(s.so_far);
}
