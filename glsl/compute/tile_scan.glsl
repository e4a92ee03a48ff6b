// Prefix sums of `tf_term` through a tile, carried on from the tiles before it.
layout(std430) readonly buffer tf_Carries {
    // The sum up to the end of each tile.
    TF_SUM tf_carries[];
};

shared TF_SUM tf_sums[tf_tile_size];

TF_SUM tf_terms[TF_RUN];

// Loads the tile, and fills `tf_terms` for the held items and `tf_sums` for every place.
void tf_scan_tile(bool is_inclusive) {
    TF_SUM carry = tf_tile == 0u ? TF_SUM(0) : tf_carries[tf_tile - 1u];
    tf_load_tile();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_terms[i] = tf_has(i) ? tf_term(i, tf_held[i]) : TF_SUM(0);
        tf_sums[tf_striped(i)] = tf_terms[i];
    }
    tf_sync();

    TF_SUM run[TF_RUN], sum = TF_SUM(0), total;
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        TF_SUM before = sum;
        sum += tf_sums[tf_blocked(i)];
        run[i] = is_inclusive ? sum : before;
    }
    carry += tf_sum_before(sum, total);
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_sums[tf_blocked(i)] = carry + run[i];
    }
    tf_sync();
}
