vec4 color(vec4 c) {
    return vec4(clamp(c.rgb, 0.0, 1.0), c.a);
}
