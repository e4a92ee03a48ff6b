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
    for (uint turn = 0u; turn < bundles; turn += 256u) {
        uint bundle = group * bundles + turn + gl_LocalInvocationIndex;
        int left = int(size.x * size.y - bundle * uint(TF_BUNDLE_PIXELS));
        image_begin(bundle);
        // Only the image's last bundle needs a test for each pixel.
        TF_UNROLL for (int is_whole = 0; is_whole < 2; is_whole++) {
            if (left >= TF_BUNDLE_PIXELS == bool(is_whole)) {
                TF_UNROLL for (int i = 0; i < TF_BUNDLE_PIXELS; i++) {
                    tf_member = i;
                    if (bool(is_whole) || i < left) add(image_load(corner), corner);
                }
            }
        }
    }
#else
    for (int y = 0; y < SIDE; y += 16) {
        ivec2 first = corner + ivec2(gl_LocalInvocationID.xy) + ivec2(0, y);
        // All loads of a row come first, so that they are in flight together.
        vec4 row[SIDE / 16];
        TF_UNROLL for (int i = 0; i < SIDE / 16; i++) {
            row[i] = image_load(min(first + ivec2(16 * i, 0), tf_window.zw));
        }
        TF_UNROLL for (int i = 0; i < SIDE / 16; i++) {
            ivec2 p = first + ivec2(16 * i, 0);
            if (all(lessThanEqual(p, tf_window.zw))) add(row[i], p);
        }
    }
#endif
    tf_sync();
    end();
}
