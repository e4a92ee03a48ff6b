// A pass whose radix is a power of two, with a butterfly in each column of a tile.
uniform uint item_count;

uint transposed(uint place, int column_bits) {
    return (place << (12 - column_bits) | place >> column_bits) & 4095u;
}

// Memory is read and written along its rows, even where a butterfly lies along one.
void transpose(int column_bits) {
    uint offsets[16];
    TF_UNROLL for (int i = 0; i < 16; i++) {
        offsets[i] = transposed(uint(i) * 256u, column_bits);
    }
    exchange(transposed(gl_LocalInvocationIndex, column_bits), offsets);
}

void main() {
    uint t = gl_LocalInvocationIndex, group = gl_WorkGroupID.x;
    int row_bits = findLSB(radix), column_bits = 12 - row_bits;
    uint butterfly = group << column_bits | t & ((1u << column_bits) - 1u);
    // This invocation holds the rows `row + i * hop`.
    uint row = t >> column_bits, hop = radix / 16u;
    bool reads_along = input_stride == 1u, writes_along = output_stride == 1u;

    uint first = reads_along ? group * 4096u + t : first_input(butterfly) + row * input_stride;
    uint apart = reads_along ? 256u : hop * input_stride;
    TF_UNROLL for (int i = 0; i < 16; i++) {
        held[i] = load(min(first + uint(i) * apart, item_count - 1u));
    }
    if (reads_along && column_bits > 0) transpose(row_bits);

    if (output_stride > inner) {
        uint power = frequency(butterfly) * root_step;
        TF_UNROLL for (int i = 0; i < 16; i++) {
            held[i] = times(held[i], root(power * (row + uint(i) * hop)));
        }
    }
    transform(column_bits);

    if (writes_along && column_bits > 0) transpose(column_bits);
    first = writes_along ? group * 4096u + t : first_output(butterfly) + row * output_stride;
    apart = writes_along ? 256u : hop * output_stride;
    TF_UNROLL for (int i = 0; i < 16; i++) {
        if (first + uint(i) * apart < item_count) store(first + uint(i) * apart, held[i]);
    }
}
