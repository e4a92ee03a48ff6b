uniform float black;
uniform float gain;

vec4 color(vec4 original) {
    vec4 c = original;
#if MEASURED
    vec2 range = extremes();
    if (range.x != range.y) c = (c - range.x) / (range.y - range.x);
#endif
    return TF_KEEP_ALPHA((c - black) * gain, original);
}
