// Puts together the channels that were filtered in pairs.
vec4 color(vec4 c) {
#if GREY
    c = c.rrrg;
#elif CHANNELS > 2
    c.ba = rest.rg;
#endif
    return c;
}
