uniform ivec2 by = ivec2(3, -2);

vec4 pixel(ivec2 p) {
    return tf_load(p + by);
}
