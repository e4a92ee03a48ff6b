vec4 color(vec4 c) {
    return vec4(grey(c) / float(max(FULL_SCALE, 1)));
}
