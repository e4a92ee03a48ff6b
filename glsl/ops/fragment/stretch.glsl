// Bilinear scaling. A place in the result, times `stride`, plus `start`, is one in the input.
uniform vec2 stride;
uniform vec2 start;

vec4 pixel(ivec2 p) {
    return tf_bilinear((vec2(p) + 0.5) * stride + start - 0.5);
}
