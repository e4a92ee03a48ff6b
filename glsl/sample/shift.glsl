uniform ivec2 offset;

vec2 place(ivec2 p) {
    return vec2(p - offset);
}
