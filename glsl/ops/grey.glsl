// A pixel's grey. With a FULL_SCALE it is in whole levels, as `cvtColor` makes it from integers.
float grey(vec4 c) {
#if FULL_SCALE > 0
    uvec3 rgb = uvec3(tf_quantize(c, float(FULL_SCALE)));
    return float((9798u * rgb.r + 19235u * rgb.g + 3735u * rgb.b + 16384u) >> 15);
#else
    // As floats the three weights do not sum to 1.
    return c.r == c.g && c.g == c.b ? c.g : tf_luma(c.rgb);
#endif
}
