// Reads the input at `place(p)`. With a fill the border is clamped, and the fill takes the share of
// the pixels beyond the edge.
#if FILLED
uniform vec4 fill;
#endif

#if WHOLE
vec4 pixel(ivec2 p) {
    ivec2 at = place(p);
    return mix(fill, tf_load(at), bvec4(all(lessThan(uvec2(at), uvec2(tf_size())))));
}
#else
vec4 pixel(ivec2 p) {
    vec2 at = place(p);
    vec4 c = tf_bilinear(at);
#if FILLED
    float share = tf_share_within(at);
    return mix(tf_between(fill, c, share), c, bvec4(share == 1.0));
#else
    return c;
#endif
}
#endif
