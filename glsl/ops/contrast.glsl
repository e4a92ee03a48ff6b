uniform float amount;

vec4 color(vec4 c) {
    return vec4(c.rgb * amount + (0.5 - 0.5 * amount), c.a);
}
