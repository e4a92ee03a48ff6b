// A Stockham pass joins `radix` transforms into one that is `radix` times as long. One such join
// is a butterfly. Neighbouring butterflies read neighbouring items.
uniform uint radix;

// The distance between a butterfly's inputs, and between its outputs.
uniform uint input_stride, output_stride;

// The distance between neighbours along the axis that is transformed.
uniform uint inner;

// The power of `root` that is one step of the joined transform.
uniform uint root_step;

uint first_input(uint butterfly) {
    return butterfly + butterfly / input_stride * input_stride * (radix - 1u);
}

uint first_output(uint butterfly) {
    return butterfly + butterfly / output_stride * output_stride * (radix - 1u);
}

// Which frequency of the shorter transforms a butterfly joins.
uint frequency(uint butterfly) {
    return butterfly % output_stride / inner;
}
