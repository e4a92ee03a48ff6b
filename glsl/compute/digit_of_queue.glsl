// The items are the numbers of queues, from `classify.glsl`.
uint tf_digit(uint number) {
    return number;
}
