// What a plain sum adds up for the held item `i`.
TF_SUM tf_term(int i, TF_ITEM item) {
    return item;
}
