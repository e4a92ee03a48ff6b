// The lesser eigenvalue of the products' sum over 3x3 pixels: Shi and Tomasi's measure of a corner.
struct State {
    vec3 tensor;
};

State begin() {
    return State(vec3(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    s.tensor += c.xyz;
}

vec4 end(State s) {
    float trace = s.tensor.x + s.tensor.z;
    float twice = trace - length(vec2(s.tensor.x - s.tensor.z, 2.0 * s.tensor.y));
    // Along a straight edge, only rounding is left.
    return vec4(twice > 1e-6 * trace ? twice : 0.0);
}
