uniform mat3 to_input;

vec2 place(ivec2 p) {
    vec3 projected = to_input * vec3(p, 1.0);
    // The horizon has no place in the input.
    return projected.z == 0.0 ? vec2(-1e30) : projected.xy / projected.z;
}
