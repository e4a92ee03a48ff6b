// What this shader gave in the last run, and zeros in the first.
vec4 tf_previous(ivec2 p) {
    ivec2 inside = tf_inside(p, tf_history_size(), TF_BORDER);
    return TF_BORDER == TF_ZERO && inside != p ? TF_OUTSIDE : tf_history_load(inside);
}
