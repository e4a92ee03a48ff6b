// The sum of `tf_term` over each tile.
layout(std430) writeonly buffer tf_Totals {
    TF_SUM tf_totals[];
};

void main() {
    // Backwards, so that the pass after this one finds its first tiles in the cache.
    tf_open_tile(gl_NumWorkGroups.x - 1u - gl_WorkGroupID.x);
    TF_SUM sum = TF_SUM(0), total;
    if (tf_tile_length > 0u) {
        tf_load_tile();
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            sum += tf_has(i) ? tf_term(i, tf_held[i]) : TF_SUM(0);
        }
    }
    tf_sum_before(sum, total);
    if (tf_lane == 0u) tf_totals[tf_tile] = total;
}
