vec4 color(vec4 c) {
    return join(c, other);
}
