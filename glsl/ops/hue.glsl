uniform float sixths;

vec4 color(vec4 c) {
    vec3 parts = hue_chroma_value(c.rgb);
    return vec4(rgb_of(parts.x + sixths, parts.y, parts.z), c.a);
}
