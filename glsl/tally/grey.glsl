void add(vec4 c, ivec2 p) {
    count(grey_level(c));
}
