// A pass of any small radix. An invocation sums one output.
void each(uint index) {
    uint joined = output_stride * radix;
    uint butterfly = index / joined * output_stride + index % output_stride;
    uint first = first_input(butterfly);
    uint order = joined / inner, turn = index % joined / inner;

    vec2 sum = load(first);
    uint power = 0u;
    for (uint r = 1u; r < radix; r++) {
        power += turn;
        if (power >= order) power -= order;
        sum += times(load(first + r * input_stride), root(power * root_step));
    }
    store(index, sum);
}
