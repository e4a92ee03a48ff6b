// Copies rows of bytes to another stride. An invocation makes one word, and keeps its padding.
layout(std430) readonly buffer From {
    uint from_words[];
};

layout(std430) buffer To {
    uint to_words[];
};

uniform uint from_stride;
uniform uint to_stride;
uniform uint row_bytes;
uniform uint to_bytes;

void main() {
    uint index = gl_WorkGroupID.x * 256u + gl_LocalInvocationIndex;
    if (4u * index >= to_bytes) return;

    uint word = to_words[index];
    TF_UNROLL for (int i = 0; i < 4; i++) {
        uint to = 4u * index + uint(i);
        uint column = to % to_stride;
        if (column < row_bytes && to < to_bytes) {
            uint from = to / to_stride * from_stride + column;
            uint level = bitfieldExtract(from_words[from >> 2], int(from & 3u) * 8, 8);
            word = bitfieldInsert(word, level, 8 * i, 8);
        }
    }
    to_words[index] = word;
}
