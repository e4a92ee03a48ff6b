// A gather whose invocations first work together on a tile of 64x16. Then each takes four of its
// pixels, RUN of them side by side: a bundle, if the output is a frame.
void main() {
    ivec2 corner = tf_corner_of(ivec2(64, 16));
    PREPARE(corner);
    TF_UNROLL for (int turn = 0; turn < 4 / RUN; turn++) {
        uint index = (uint(256 * turn) + gl_LocalInvocationIndex) * uint(RUN);
        ivec2 first = corner + ivec2(index % 64u, index / 64u);
        if (all(lessThanEqual(first, tf_window.zw))) {
            int row = ROW_STEP > 0 ? first.y - tf_window.y : tf_window.w - first.y;
            uint width = uint(tf_window.z - tf_window.x + 1);
            uint bundle = (uint(row) * width + uint(first.x - tf_window.x)) / uint(RUN);
            BEGIN
            TF_UNROLL for (int i = 0; i < RUN; i++) {
                tf_member = i;
                ivec2 p = first + ivec2(i, 0);
                tf_out_store(p, POINTS(PIXEL(p), p));
            }
#if STORES_BUNDLES
            tf_out_end(bundle);
#endif
        }
    }
    END_TILE
}
