vec4 color(vec4 c) {
#if TO_RGB
    return vec4(rgb_of(c.x / 60.0, c.y * c.z, c.z), 1.0);
#else
    vec3 parts = hue_chroma_value(c.rgb);
    // As in OpenCV, this much keeps black from dividing by zero.
    const float epsilon = 1.1920929e-7;
    return vec4(60.0 * parts.x, parts.y / (abs(parts.z) + epsilon), parts.z, 1.0);
#endif
}
