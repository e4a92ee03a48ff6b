uniform float amount;

vec4 color(vec4 blurred) {
    return vec4(original.rgb + (original.rgb - blurred.rgb) * amount, original.a);
}
