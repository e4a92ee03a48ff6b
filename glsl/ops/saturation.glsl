uniform float amount;

vec4 color(vec4 c) {
    return vec4(c.rgb * amount + tf_luma(c.rgb) * (1.0 - amount), c.a);
}
