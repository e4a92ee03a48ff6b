uniform vec4 fill;

vec4 pixel(ivec2 p) {
    return fill;
}
