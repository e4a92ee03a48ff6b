uniform mat3 to_input;

vec2 place(ivec2 p) {
    vec3 projected = to_input * vec3(p, 1.0);
    // On the horizon, this takes a place far out of the input.
    return projected.xy * (1.0 / (projected.z + 1e-25));
}
