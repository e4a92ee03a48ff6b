// Reads the input at `place(p)`.
#if FILLED
uniform vec4 fill;
#endif

// Far outside any image, and exact both as a float and as an int.
const float FAR = 16777216.0;

vec4 pixel(ivec2 p) {
    vec2 at = clamp(place(p), -FAR, FAR);
    vec4 c = bool(WHOLE) ? tf_load(ivec2(at)) : tf_bilinear(at);
#if FILLED
    // The border is clamped, and the fill takes the share of the pixels beyond the edge.
    vec2 within = clamp(min(at + 1.0, vec2(tf_size()) - at), 0.0, 1.0);
    float share = within.x * within.y;
    return share == 1.0 ? c : share == 0.0 ? fill : mix(fill, c, share);
#else
    return c;
#endif
}
