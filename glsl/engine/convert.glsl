// From one meaning of alpha to another, and from colour to grey.
vec4 color(vec4 c) {
#if MAKE_OPAQUE
    c.a = 1.0;
#endif
#if PREMULTIPLY
    c = tf_premultiply(c);
#endif
#if UNPREMULTIPLY
    c = tf_unpremultiply(c);
#endif
#if OVER_WHITE
    c = vec4(c.rgb + (1.0 - c.a), 1.0);
#endif
#if TO_GREY
    c.rgb = vec3(tf_luma(c.rgb));
#endif
    return c;
}
