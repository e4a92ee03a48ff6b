// Writes `image` into one plane of a YUV frame. An invocation owns one word, and keeps the bytes of
// it that are padding. A chroma sample is the mean over its cell, which undoes `frame_load.glsl`.
layout(std430) buffer Words {
    uint words[];
};

// In samples.
uniform uint start;
uniform uint stride;
uniform uint row_length;
uniform uint rows;
// The first and the last pixel that the frame holds.
uniform ivec4 window;

vec3 colour_at(ivec2 p) {
    vec3 c = image_load(min(window.xy + p, window.zw)).rgb;
    return bool(CLAMPS) ? clamp(c, 0.0, 1.0) : c;
}

float luma_at(ivec2 p) {
    return dot(vec4(colour_at(p), 1.0), TO_YUV[0]);
}

float chroma_at(ivec2 cell, bool is_v) {
    vec3 sum = vec3(0.0);
    TF_UNROLL for (int i = 0; i < CELL_X * CELL_Y; i++) {
        sum += colour_at(cell * ivec2(CELL_X, CELL_Y) + ivec2(i % CELL_X, i / CELL_X));
    }
    return dot(vec4(sum / float(CELL_X * CELL_Y), 1.0), is_v ? TO_YUV[2] : TO_YUV[1]);
}

float sample_at(int column, int row) {
#if IS_YUYV
    if (column % 2 == 0) return luma_at(ivec2(column / 2, row));
    return chroma_at(ivec2(column / 4, row), column % 4 == 3);
#elif PLANE == 0
    return luma_at(ivec2(column, row));
#elif IS_NV12
    return chroma_at(ivec2(column / 2, row), column % 2 == 1);
#else
    return chroma_at(ivec2(column, row), PLANE == 2);
#endif
}

void each(uint index) {
    const uint count = 32u / uint(SAMPLE_BITS);
    index += start / count;
    uint word = words[index];
    // The first word may begin in the plane before.
    int before = max(int(start - count * index), 0);
    uint first = count * index + uint(before) - start;
    uint row = first / stride, column = first % stride;
    TF_UNROLL for (int i = 0; i < 32 / SAMPLE_BITS; i++) {
        if (i >= before) {
            if (column < row_length && row < rows) {
                float level = clamp(sample_at(int(column), int(row)) + 0.5, 0.0, float(GREATEST));
                word = bitfieldInsert(word, uint(level) << LOW_BITS, SAMPLE_BITS * i, SAMPLE_BITS);
            }
            column = column + 1u == stride ? 0u : column + 1u;
            row += uint(column == 0u);
        }
    }
    words[index] = word;
}
