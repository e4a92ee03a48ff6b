uniform float exponent;

vec4 color(vec4 c) {
    return vec4(tf_power(c.rgb, exponent), c.a);
}
