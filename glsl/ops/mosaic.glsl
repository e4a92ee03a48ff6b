uniform int side;

// The input's pixels from one block to the next.
uniform int pitch;

vec4 pixel(ivec2 p) {
    return tf_load(p / side * pitch);
}
