uniform float amount;

vec4 color(vec4 blurred) {
    return TF_KEEP_ALPHA(original + (original - blurred) * amount, original);
}
