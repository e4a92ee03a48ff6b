// A histogram of equal bins for each channel, which leaves out what lies beyond its range.
uniform vec2 range;

void add(vec4 c, ivec2 p) {
    uvec4 bin = bin_of(c, dvec2(range));
    bvec4 finite = is_finite(c);
    TF_UNROLL for (int i = 0; i < CHANNELS; i++) {
        float level = c[ORDER[i]];
        if (finite[ORDER[i]] && level >= range.x && level <= range.y) count(uint(i) * bins + bin[ORDER[i]]);
    }
}
