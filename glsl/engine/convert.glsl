// From one meaning of alpha to another, from colour to grey, and between colour and data.
vec4 color(vec4 c) {
#if SCALE_BEFORE
    c *= GAIN_BEFORE;
#endif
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
#if SCALE_AFTER
    c = roundEven(c * GAIN_AFTER);
#endif
    return c;
}
