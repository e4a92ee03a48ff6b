// A histogram of equal bins for each channel. Colour outside 0 to 1 counts at the ends.
void add(vec4 c, ivec2 p) {
#if IS_DATA
    dvec2 range = extremes();
    // One value alone lies in the middle.
    if (range.x == range.y) range += dvec2(-0.5, 0.5);
    uvec4 bin = bin_of(c, range);
#elif FULL_SCALE > 0
    uvec4 bin = uvec4(tf_quantize(c, float(FULL_SCALE))) * bins / uint(FULL_SCALE + 1);
#else
    uvec4 bin = min(uvec4(dvec4(clamp(c, 0.0, 1.0)) * double(bins)), bins - 1u);
#endif
    bvec4 finite = is_finite(c);
    TF_UNROLL for (int i = 0; i < CHANNELS; i++) {
        if (finite[ORDER[i]]) count(uint(i) * bins + bin[ORDER[i]]);
    }
}
