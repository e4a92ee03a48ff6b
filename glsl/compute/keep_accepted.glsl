// Asks a user's `keep`.
uint tf_term(int i, TF_ITEM item) {
    return uint(keep(TF_FROM_BITS(item)));
}
