uniform float exponent;

vec4 color(vec4 c) {
    return vec4(pow(max(c.rgb, 0.0), vec3(exponent)), c.a);
}
