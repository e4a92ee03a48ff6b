// Brings a last pass of another size to the size of the output.
uniform vec2 size;

vec4 pixel(ivec2 p) {
    return tf_sample((vec2(p) + 0.5) / size);
}
