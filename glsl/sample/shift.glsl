uniform ivec2 offset;

ivec2 place(ivec2 p) {
    return p - offset;
}
