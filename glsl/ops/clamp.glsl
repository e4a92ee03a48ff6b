vec4 color(vec4 c) {
    return vec4(tf_keep_nan(clamp(c.rgb, 0.0, 1.0), c.rgb), c.a);
}
