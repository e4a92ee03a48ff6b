uniform float black;
uniform float gain;

#if MEASURED
layout(std430) readonly buffer Range {
    uint inverted_least;
    uint greatest;
};
#endif

vec4 color(vec4 c) {
#if MEASURED
    vec2 range = float_of(uvec2(~inverted_least, greatest).xyxy).xy;
    if (~inverted_least < greatest && range.x != range.y) {
        c.rgb = (c.rgb - range.x) / (range.y - range.x);
    }
#endif
    return vec4((c.rgb - black) * gain, c.a);
}
