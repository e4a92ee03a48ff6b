// The level is on the scale of `grey`.
#if MEASURED
layout(std430) readonly buffer Level {
    float level;
};
#else
uniform float level;
#endif

vec4 color(vec4 c) {
#if EXCESS
    return TF_KEEP_ALPHA(tf_keep_nan(max(c - level / float(max(FULL_SCALE, 1)), 0.0), c), c);
#else
    return vec4(vec3(grey(c) > level), c.a);
#endif
}
