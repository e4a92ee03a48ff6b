// The level of a grey pixel, from 0 to WHITE.
uint level_of(vec4 c) {
    return WHITE == 255 ? tf_levels(c).r : uint(tf_quantize(c, float(WHITE)).r);
}
