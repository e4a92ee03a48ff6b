// The grey of both frames, side by side in one texel.
uniform uint frame_index;

vec4 color(vec4 c) {
    vec2 greys = vec2(tf_luma(c.rgb), tf_luma(other.rgb));
    // In a stream the other frame comes first, and the first frame stands in for it.
    if (bool(STREAM)) greys = frame_index == 0u ? greys.xx : greys.yx;
#if IS_DATA
    vec2 range = extremes();
    greys = (greys - range.x) / max(range.y - range.x, 1e-30);
#endif
    // One sample that is not finite would spread over the whole flow.
    return mix(vec4(0.0), greys.xyxy, is_finite(greys.xyxy));
}
