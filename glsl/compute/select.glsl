// Packs together the items whose `tf_term` is 1.
layout(std430) writeonly buffer tf_Kept {
    uint tf_kept;
};

uniform uint tf_last_tile;

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    if (tf_tile == 0u && tf_lane == 0u) tf_kept = tf_carries[tf_last_tile];
    if (tf_tile_length > 0u) {
        tf_scan_tile(false);
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            if (tf_terms[i] != 0u) tf_put(tf_sums[tf_striped(i)], tf_held[i]);
        }
    }
}
