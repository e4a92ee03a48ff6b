// The kernel's input, after the per-pixel stages that come first.
vec4 tf_input(ivec2 p) {
    return POINTS(tf_in_load(p), p);
}
