// A kernel on a frame with no padding. An invocation makes a bundle: pixels that follow one another
// in memory and fill whole words.
void main() {
    uint group = tf_band.z + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint bundle = group * 256u + gl_LocalInvocationIndex;
    ivec2 size = tf_window.zw - tf_window.xy + 1;
    uint first = bundle * uint(BUNDLE_PIXELS);
    uint count = uint(size.x) * uint(size.y);
    // A bundle past the end is dropped.
    if (!bool(ENDS_TOGETHER) && first >= count) return;

    BEGIN
    ivec2 at = ivec2(first % uint(size.x), min(first / uint(size.x), uint(size.y - 1)));
    TF_UNROLL for (int i = 0; i < BUNDLE_PIXELS; i++) {
        tf_member = i;
        ivec2 p = ivec2(tf_window.x + at.x, ROW_STEP > 0 ? tf_window.y + at.y : tf_window.w - at.y);
        if (bool(STORES_BUNDLES) || first + uint(i) < count) tf_out_store(p, POINTS(PIXEL(p), p));
        at = at.x + 1 < size.x ? ivec2(at.x + 1, at.y) : ivec2(0, min(at.y + 1, size.y - 1));
    }
#if ENDS_TOGETHER
    tf_out_end_together(bundle);
#elif STORES_BUNDLES
    tf_out_end(bundle);
#endif
}
