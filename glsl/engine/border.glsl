// Extends READ, which takes pixels inside the input, to the whole plane.
vec4 tap(ivec2 p) {
    ivec2 inside = tf_inside(p, tf_in_size(), TF_BORDER);
    vec4 c = READ(inside);
    return TF_BORDER == TF_ZERO && inside != p ? TF_OUTSIDE : c;
}
