// Puts together the channels that were filtered in pairs.
vec4 color(vec4 c) {
#if GREY
    c = c.rrrg;
#else
    c.ba = rest.rg;
#endif
    return vec4(c.rgb, HAS_ALPHA == 1 ? c.a : 1.0);
}
