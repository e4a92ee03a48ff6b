vec4 color(vec4 c) {
    return TF_KEEP_ALPHA(c - low, c);
}
