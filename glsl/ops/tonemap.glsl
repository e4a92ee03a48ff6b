uniform float gain;

vec4 color(vec4 c) {
    // Both curves are flat long before this, and infinity would give no number.
    vec3 x = clamp(c.rgb * gain, 0.0, 1e9);
#if ACES
    vec3 curve = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
#else
    vec3 curve = x / (1.0 + x);
#endif
    return vec4(tf_keep_nan(min(curve, 1.0), c.rgb), c.a);
}
