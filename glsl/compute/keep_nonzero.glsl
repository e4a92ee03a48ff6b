uint tf_term(int i, TF_ITEM item) {
    return uint((tf_words(item) & tf_key_mask) != uvec2(0u));
}
