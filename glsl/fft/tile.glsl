// Transforms the columns of a workgroup's tile of 4096 items, whose rows are a power of two from
// 16 to 4096. Invocation t holds items t, t + 256 and so on, before and after.
// The tile goes through Stockham stages of its own: one of radix LEAD, and then some of radix 16.

// At [r][n + k], the root of order 16 n to the power r k. Neighbours read neighbours.
layout(std430) readonly buffer Twiddles {
    vec2 twiddles[];
};

// Real and imaginary parts take turns here, so that twice as many workgroups fit on a core.
shared float tile[4096];

// Spreads the strides of the stages over the banks, with no padding. It distributes over `^`, so
// an invocation works out only its first place in full.
uint bank(uint place) {
    return place ^ (place >> 4 & 30u) ^ (place >> 8 & 15u);
}

// Moves each held item i from the place `t + 256 i` to the place `first ^ offsets[i]`.
void exchange(uint first, uint offsets[16]) {
    uint to = bank(first), from = bank(gl_LocalInvocationIndex);
    TF_UNROLL for (int part = 0; part < 2; part++) {
        TF_UNROLL for (int i = 0; i < 16; i++) {
            tile[to ^ bank(offsets[i])] = held[i][part];
        }
        tf_sync();
        TF_UNROLL for (int i = 0; i < 16; i++) {
            held[i][part] = tile[from ^ bank(uint(i) * 256u)];
        }
        tf_sync();
    }
}

// Where a stage puts a butterfly's first output, if its outputs are `stride` apart.
uint spread(uint butterfly, uint stride, uint stage_radix) {
    return (butterfly & ~(stride - 1u)) * stage_radix | butterfly & (stride - 1u);
}

void after_stage(uint stride, uint stage_radix) {
    uint butterflies = 16u / stage_radix, offsets[16];
    TF_UNROLL for (int i = 0; i < 16; i++) {
        offsets[i] = uint(i) % butterflies * 256u * stage_radix + uint(i) / butterflies * stride;
    }
    exchange(spread(gl_LocalInvocationIndex, stride, stage_radix), offsets);
}

void transform(int column_bits) {
    uint columns = 1u << column_bits;
#if LEAD > 1
    lead_ffts();
    after_stage(columns, uint(LEAD));
#endif
    for (int stage = 0; stage < (12 - column_bits) / 4; stage++) {
        uint stride = columns * uint(LEAD) << 4 * stage;
        if (stride > columns) {
            uint entry = (stride + (gl_LocalInvocationIndex & (stride - 1u))) >> column_bits;
            TF_UNROLL for (int r = 1; r < 16; r++) {
                held[r] = times(held[r], twiddles[entry + uint(r) * 512u]);
            }
        }
        fft16();
        if (stride < 256u) after_stage(stride, 16u);
    }
}
