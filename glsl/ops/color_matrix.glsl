// Its columns hold the user's rows.
uniform mat4 weights;
uniform vec4 offsets;

vec4 color(vec4 c) {
    return c * weights + offsets;
}
