vec4 color(vec4 c) {
    return vec4(c.rgb - low.rgb, c.a);
}
