// BT.601 at full range, with OpenCV's rounded factors.
vec4 color(vec4 c) {
#if TO_RGB
    vec2 chroma = c.yz - 0.5;
    return vec4(c.x + chroma.x * vec3(0.0, -0.344, 1.773) + chroma.y * vec3(1.403, -0.714, 0.0), 1.0);
#else
    float luma = tf_luma(c.rgb);
    return vec4(luma, (c.br - luma) * vec2(0.564, 0.713) + 0.5, 1.0);
#endif
}
