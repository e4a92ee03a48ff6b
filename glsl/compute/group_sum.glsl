// Prefix sums over a workgroup: within each part of it, and then over the parts.
shared TF_SUM tf_part_sums[256];

#if !TF_SUBGROUPS
// Sixteen rows, each padded by one place so that they start in different banks.
shared TF_SUM tf_rows[16 * 17];
#endif

// The sum of the earlier lanes' values, and that of all. A `tf_sync` must come between two calls.
TF_SUM tf_sum_before(TF_SUM value, out TF_SUM total) {
#if TF_SUBGROUPS
    uint part = gl_SubgroupID, parts = gl_NumSubgroups;
    TF_SUM within = subgroupExclusiveAdd(value);
    if (gl_SubgroupInvocationID == 256u / parts - 1u) tf_part_sums[part] = within + value;
    tf_sync();
#else
    uint part = tf_lane / 16u, parts = 16u;
    tf_rows[tf_lane + part] = value;
    tf_sync();
    if (tf_lane < parts) {
        TF_SUM sum = TF_SUM(0);
        for (uint at = tf_lane * 17u; at < tf_lane * 17u + 16u; at++) {
            TF_SUM term = tf_rows[at];
            tf_rows[at] = sum;
            sum += term;
        }
        tf_part_sums[tf_lane] = sum;
    }
    tf_sync();
    TF_SUM within = tf_rows[tf_lane + part];
#endif
    TF_SUM before = TF_SUM(0);
    total = TF_SUM(0);
    for (uint other = 0u; other < parts; other++) {
        if (other == part) before = total;
        total += tf_part_sums[other];
    }
    return before + within;
}
