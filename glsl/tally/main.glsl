// Gives each pixel of the window to `add`, between the workgroup's `begin` and `end`.
void main() {
    ivec2 corner = tf_window.xy + ivec2(gl_WorkGroupID.xy) * SIDE;
    begin(corner);
    tf_sync();
#if TF_BUNDLE_PIXELS > 0
    // A frame is gone through in the order of memory, by an `add` that does not look at `p`.
    uvec2 size = uvec2(tf_window.zw - tf_window.xy + 1);
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    const uint bundles = uint(SIDE * SIDE / TF_BUNDLE_PIXELS);
    for (uint turn = gl_LocalInvocationIndex; turn < bundles; turn += 256u) {
        uint bundle = group * bundles + turn;
        int left = int(size.x * size.y - bundle * uint(TF_BUNDLE_PIXELS));
        image_begin(bundle);
        TF_UNROLL for (int i = 0; i < TF_BUNDLE_PIXELS; i++) {
            tf_member = i;
            if (i < left) add(image_load(corner), corner);
        }
    }
#else
    for (int y = int(gl_LocalInvocationID.y); y < SIDE; y += 16) {
        for (int x = int(gl_LocalInvocationID.x); x < SIDE; x += 16) {
            ivec2 p = corner + ivec2(x, y);
            if (all(lessThanEqual(p, tf_window.zw))) add(image_load(p), p);
        }
    }
#endif
    tf_sync();
    end();
}
