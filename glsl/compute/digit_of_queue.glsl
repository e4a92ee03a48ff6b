// Asks a user's `queue`.
uniform uint tf_last_queue;

uint tf_digit(TF_ITEM item) {
    return min(uint(queue(TF_FROM_BITS(item))), tf_last_queue);
}
