void add(vec4 c, ivec2 p) {
    count(uint(grey(c)));
}
