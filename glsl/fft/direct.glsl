// A pass of a small radix, by the definition. An invocation does one butterfly.
uniform vec2 turns[RADIX];

void each(uint butterfly) {
    uint first = first_input(butterfly), power = frequency(butterfly) * root_step;
    vec2 held[RADIX];
    held[0] = load(first);
    TF_UNROLL for (int r = 1; r < RADIX; r++) {
        held[r] = times(load(first + uint(r) * input_stride), root(uint(r) * power));
    }

    // Outputs k and RADIX - k take the same cosines, and opposite sines.
    first = first_output(butterfly);
    for (int k = 0; k <= RADIX / 2; k++) {
        vec2 cosines = held[0], sines = vec2(0.0);
        TF_UNROLL for (int r = 1; r < RADIX; r++) {
            vec2 turn = turns[r * k % RADIX];
            cosines += turn.x * held[r];
            sines += turn.y * held[r];
        }
        store(first + uint(k) * output_stride, cosines - times_minus_i(sines));
        if (k > 0 && 2 * k < RADIX) {
            store(first + uint(RADIX - k) * output_stride, cosines + times_minus_i(sines));
        }
    }
}
