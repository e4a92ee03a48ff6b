// A pass whose radix is a power of two from 16 to 4096. A workgroup takes a tile of 4096 items:
// `radix` rows, with a butterfly in each column. Invocation t holds items t, t + 256 and so on.
// The tile goes through Stockham stages of its own: one of radix LEAD, and then some of radix 16.
shared vec2 tile[4096];

// At [r][n + k], the root of order 16 n to the power r k. Neighbours read neighbours.
layout(std430) readonly buffer Twiddles {
    vec2 twiddles[];
};

uniform uint item_count;

// There is no room for padding, so this spreads every stride that is a power of two over the banks.
uint bank(uint place) {
    return place ^ ((place >> 4 ^ place >> 8) & 15u);
}

// `bank` distributes over `^`, so an invocation works out only its first place in full.
void take_from_tile() {
    tf_sync();
    uint first = bank(gl_LocalInvocationIndex);
    TF_UNROLL for (int i = 0; i < 16; i++) {
        held[i] = tile[first ^ bank(uint(i) * 256u)];
    }
    tf_sync();
}

// Where a stage puts its butterfly's first output, if its outputs are `stride` apart.
uint spread(uint butterfly, uint stride, uint stage_radix) {
    return (butterfly & ~(stride - 1u)) * stage_radix | butterfly & (stride - 1u);
}

// Memory is read and written along its rows, even where a butterfly lies along one.
void transpose(uint columns) {
    int shift = findLSB(columns);
    TF_UNROLL for (int i = 0; i < 16; i++) {
        uint place = gl_LocalInvocationIndex + uint(i) * 256u;
        tile[bank((place << (12 - shift) | place >> shift) & 4095u)] = held[i];
    }
    take_from_tile();
}

void transform(uint columns) {
    uint t = gl_LocalInvocationIndex;
#if LEAD > 1
    lead_ffts();
    TF_UNROLL for (int i = 0; i < 16; i++) {
        uint first = spread(t + uint(i % (16 / LEAD)) * 256u, columns, uint(LEAD));
        tile[bank(first) ^ bank(uint(i / (16 / LEAD)) * columns)] = held[i];
    }
    take_from_tile();
#endif
    for (uint stride = columns * uint(LEAD); stride <= 256u; stride *= 16u) {
        if (stride > columns) {
            uint entry = (stride + (t & (stride - 1u))) >> findLSB(columns);
            TF_UNROLL for (int r = 1; r < 16; r++) {
                held[r] = times(held[r], twiddles[entry + uint(r) * 512u]);
            }
        }
        fft16();
        if (stride < 256u) {
            uint first = bank(spread(t, stride, 16u));
            TF_UNROLL for (int r = 0; r < 16; r++) {
                tile[first ^ bank(uint(r) * stride)] = held[r];
            }
            take_from_tile();
        }
    }
}

void main() {
    uint t = gl_LocalInvocationIndex;
    uint group = gl_WorkGroupID.x;
    uint columns = 4096u >> findLSB(radix);
    uint butterfly = group * columns + (t & (columns - 1u));
    // This invocation holds the rows `row + i * hop`.
    uint row = t >> findLSB(columns), hop = radix / 16u;

    bool along = input_stride == 1u;
    uint first = along ? group * 4096u + t : first_input(butterfly) + row * input_stride;
    uint apart = along ? 256u : hop * input_stride;
    TF_UNROLL for (int i = 0; i < 16; i++) {
        held[i] = load(min(first + uint(i) * apart, item_count - 1u));
    }
    if (along && columns > 1u) transpose(radix);

    if (output_stride > inner) {
        uint power = frequency(butterfly) * root_step;
        TF_UNROLL for (int i = 0; i < 16; i++) {
            held[i] = times(held[i], root(power * (row + uint(i) * hop)));
        }
    }
    transform(columns);

    along = output_stride == 1u;
    if (along && columns > 1u) transpose(columns);
    first = along ? group * 4096u + t : first_output(butterfly) + row * output_stride;
    apart = along ? 256u : hop * output_stride;
    TF_UNROLL for (int i = 0; i < 16; i++) {
        if (first + uint(i) * apart < item_count) store(first + uint(i) * apart, held[i]);
    }
}
