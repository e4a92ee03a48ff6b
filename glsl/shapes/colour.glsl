// The pixel at `p`, or the nearest one, with hidden colour removed and alpha 1 where there is none.
vec4 colour(ivec2 p) {
    vec4 c = picture_load(clamp(p, ivec2(0), picture_size() - 1));
#if !HAS_COVERAGE
    c.a = 1.0;
#elif STRAIGHT
    c = tf_premultiply(c);
#endif
    return c;
}
