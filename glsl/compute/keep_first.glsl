// Keeps the first of each run of equal keys.
layout(std430) readonly buffer tf_Earlier {
    // The items just before the window.
    TF_ITEM tf_earlier[];
};

uint tf_term(int i, TF_ITEM item) {
    uint at = tf_index_in_window(i);
    TF_ITEM previous = tf_items[max(at, 1u) - 1u];
    if (i == 0 && at == 0u) {
        if (tf_bound.x == 0u) return 1u;
        previous = tf_earlier[TF_EARLIER - 1];
    }
    return uint((tf_words(item ^ previous) & tf_key_mask) != uvec2(0u));
}
