// Reads any pixel of a frame in a buffer.
layout(std430) readonly buffer Words {
    uint words[];
};

// For each channel, in bytes: where its first sample lies, and how far below it the next row's.
uniform uvec4 start;
uniform uvec4 stride;

// Invocations that overhang the image read a second input too, and drop the result. A host's
// context need not make such a read safe.
uint word_at(int index) {
    return words[bool(IS_ROBUST) ? index : int(min(uint(index), uint(words.length()) - 1u))];
}

// Eight bytes from so far along a row, of which only those in its word are right unless it
// `straddles`. The compiler drops the reads for those that are not used.
uvec2 bits_at(uint along, uint row, uint row_bytes, bool straddles) {
    // Pixels one above another then share the work on their column.
    uint address = bool(ROWS_ARE_WORDS) ? along : along + row * row_bytes;
    int index = int((address >> 2) + (bool(ROWS_ARE_WORDS) ? row * (row_bytes >> 2) : 0u));
    uint shift = 8u * (address & 3u);
    uvec3 three = uvec3(word_at(index), word_at(index + 1), word_at(index + 2));
    return (three.xy >> shift) + three.yz * (uint(straddles) * 256u << 24u - shift);
}

// A pixel takes the chroma sample that covers it, as in OpenCV.
vec4 load(ivec2 p) {
    uvec2 at = uvec2(held_at(p));
    uvec4 along = start + (at.xxxx >> SHIFT_ACROSS) * ADVANCE, row = at.yyyy >> SHIFT_DOWN;
    vec4 c = vec4(0.0);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        const int unit = bool(UNIT_IS_PIXEL) ? 0 : k;
        uint bits = bits_at(along[unit], row[unit], stride[unit], bool(STRADDLES)).x;
        c[k] = decoded(bits >> ((k - unit) * SAMPLE_BITS & 31));
    }
#if IS_YUV
    c.rgb = vec4(c.rgb, 1.0) * TO_RGB;
    c.rgb = bool(CLAMPS) ? clamp(c.rgb, 0.0, 1.0) : c.rgb;
#endif
    return EXPANDED;
}

#if HAS_PAIRS
float level_at(uvec2 bits, int byte) {
    return float(bitfieldExtract(bits[byte / 4], byte % 4 * 8, 8));
}

// Between pixels, at a place within the image. Two neighbours come with one read. One beyond the
// edge may be any bytes, since it has no weight.
vec4 bilinear(vec2 place) {
    vec2 weight = place - vec2(ivec2(place));
    uvec2 at = uvec2(held_at(ivec2(place)));
    uint along = start.x + at.x * uint(UNIT_BYTES);
    uvec2 top = bits_at(along, at.y, stride.x, UNIT_BYTES < 4 || bool(STRADDLES));
    uvec2 bottom = bits_at(along, at.y + uint(ROW_STEP), stride.x, UNIT_BYTES < 4 || bool(STRADDLES));
    vec4 c = vec4(0.0);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        vec2 left = vec2(level_at(top, k), level_at(bottom, k));
        vec2 right = vec2(level_at(top, UNIT_BYTES + k), level_at(bottom, UNIT_BYTES + k));
        vec2 rows = fma(weight.xx, right - left, left);
        c[k] = fma(weight.y, rows.y - rows.x, rows.x) * (1.0 / float(max(FULL_SCALE, 1)));
    }
    return EXPANDED;
}
#endif
