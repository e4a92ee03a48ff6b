// Prefix sums of an array, into another or in place.
layout(std430) writeonly buffer tf_Results {
    TF_SUM tf_results[];
};

uniform bool tf_is_inclusive;

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    if (tf_tile_length > 0u) {
        tf_scan_tile(tf_is_inclusive);
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            if (tf_has(i)) tf_results[tf_tile_start + tf_striped(i)] = tf_sums[tf_striped(i)];
        }
    }
}
