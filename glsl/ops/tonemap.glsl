uniform float gain;

vec4 color(vec4 c) {
    // Both curves are flat long before this, and infinity would give no number.
    vec3 x = clamp(c.rgb * gain, 0.0, 1e9);
#if ACES
    return vec4(min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0), c.a);
#else
    return vec4(min(x / (1.0 + x), 1.0), c.a);
#endif
}
