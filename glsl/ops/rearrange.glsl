// The input's pixel at the output's top left, and the steps to those beside and below it.
uniform ivec2 corner;
uniform ivec2 across;
uniform ivec2 down;

vec4 pixel(ivec2 p) {
    return tf_load(corner + p.x * across + p.y * down);
}
