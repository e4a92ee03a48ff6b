// The level of a grey pixel, from 0 to WHITE, whatever a driver makes of NaN.
uint level_of(vec4 c) {
    return WHITE == 255 ? tf_levels(c).r & 0xffu : uint(tf_quantize(c, float(WHITE)).r);
}
