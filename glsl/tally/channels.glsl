// A histogram of equal bins for each channel. What lies outside 0 to 1 counts at the ends.
uniform uint bins;

void add(vec4 c, ivec2 p) {
#if FULL_SCALE > 0
    uvec4 bin = uvec4(tf_quantize(c, float(FULL_SCALE))) * bins / uint(FULL_SCALE + 1);
#else
    uvec4 bin = min(uvec4(dvec4(clamp(c, 0.0, 1.0)) * double(bins)), bins - 1u);
#endif
    bvec4 finite = is_finite(c);
    TF_UNROLL for (int i = 0; i < CHANNELS; i++) {
        if (finite[ORDER[i]]) count(uint(i) * bins + bin[ORDER[i]]);
    }
}
