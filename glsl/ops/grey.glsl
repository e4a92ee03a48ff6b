// A pixel's grey in whole levels up to FULL_SCALE, as `cvtColor` makes it from integers.
uint grey_level(vec4 c) {
    uvec4 rgb = FULL_SCALE == 255 ? tf_levels(c) & 0xffu : uvec4(tf_quantize(c, float(FULL_SCALE)));
    // The weights add up to 2^15. Written so, they cost nothing where the colours are equal.
    return rgb.g + uint(int(9798u * (rgb.r - rgb.g) + 3735u * (rgb.b - rgb.g) + 16384u) >> 15);
}

// The same as a float, which is not rounded if there is no FULL_SCALE.
float grey(vec4 c) {
#if FULL_SCALE > 0
    return float(grey_level(c));
#else
    // As floats the three weights do not sum to 1.
    return c.r == c.g && c.g == c.b ? c.g : tf_luma(c.rgb);
#endif
}
