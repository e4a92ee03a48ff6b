// All of Bluestein's method for lines that fit in a tile when padded, one line to a column.
layout(std430) readonly buffer Chirp {
    vec2 chirp[];
};

layout(std430) readonly buffer Response {
    vec2 response[];
};

uniform uint line_count, line_length, padded;

// The distance between neighbours along a line.
uniform uint inner;

void main() {
    int column_bits = 12 - findLSB(padded);
    uint t = gl_LocalInvocationIndex, row = t >> column_bits, hop = padded / 16u;
    uint line = gl_WorkGroupID.x << column_bits | t & ((1u << column_bits) - 1u);
    uint first = line + line / inner * inner * (line_length - 1u);
    uint end = line < line_count ? line_length : 0u;

    // At least half of a line is padding.
    TF_UNROLL for (int i = 0; i < 8; i++) {
        uint place = row + uint(i) * hop;
        held[i] = place < end ? times(load(first + place * inner), chirp[place]) : vec2(0.0);
        held[i + 8] = vec2(0.0);
    }
    // As a loop, since two copies would take twice as long to compile.
    for (int way = 0; way < 2; way++) {
        transform(column_bits);
        if (way > 0) break;
        TF_UNROLL for (int i = 0; i < 16; i++) {
            held[i] = conjugate(times(held[i], response[row + uint(i) * hop]));
        }
    }
    TF_UNROLL for (int i = 0; i < 8; i++) {
        uint place = row + uint(i) * hop;
        if (place < end) store(first + place * inner, times(conjugate(held[i]), chirp[place]));
    }
}
