uniform float opacity;

// Converting here, and not in stages of their own, spares each image a trip through memory.
vec4 straight(vec4 c, int covers, int premultiplied) {
    return !bool(covers) ? vec4(c.rgb, 1.0) : bool(premultiplied) ? tf_unpremultiply(c) : c;
}

// The stage's input is `base` or `top`, whichever fuses better.
vec4 color(vec4 either) {
    vec4 b = straight(base, BASE_COVERS, BASE_PREMULTIPLIED);
    vec4 s = straight(top, TOP_COVERS, TOP_PREMULTIPLIED);
    s.a *= opacity;
#if MASKED
    vec4 m = straight(mask, MASK_COVERS, MASK_PREMULTIPLIED);
    s.a *= clamp(tf_luma(m.rgb) * m.a, 0.0, 1.0);
#endif
    if (s.a <= 0.0) return base;

    vec3 blended = tf_keep_nan(blend(b.rgb, s.rgb), s.rgb);
#if BASE_COVERS
    float alpha = s.a + b.a * (1.0 - s.a);
    vec4 result = vec4(mix(b.rgb, mix(s.rgb, blended, b.a), s.a / alpha), alpha);
    return bool(BASE_PREMULTIPLIED) ? tf_premultiply(result) : result;
#else
    float fourth = blend(base.aaa, bool(TOP_IS_GREY) ? s.rgb : top.aaa).x;
    return TF_KEEP_ALPHA(mix(base, vec4(blended, fourth), s.a), base);
#endif
}
