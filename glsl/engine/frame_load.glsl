// Reads any pixel of a frame in a buffer.
layout(std430) readonly buffer Words {
    uint words[];
};

// For each channel, in bytes: where its first sample lies, and how far below it the next row's.
uniform uvec4 start;
uniform uvec4 stride;

// Invocations that overhang the image read a second input too, and drop the result. A host's
// context need not make such a read safe.
uint word_at(uint address) {
    return words[min(address >> 2, uint(words.length()) - 1u)];
}

// UNIT_BYTES from this byte on, in the low bits.
uint bits_at(uint address) {
    uint shift = 8u * (address & 3u);
    uint bits = word_at(address) >> shift;
#if STRADDLES
    bits |= word_at(address + uint(UNIT_BYTES - 1)) << 8 << (24u - shift);
#endif
    return bits;
}

// A pixel takes the chroma sample that covers it, as in OpenCV.
vec4 load(ivec2 p) {
    uvec2 at = uvec2(held_at(p));
    uvec4 address = start + (at.xxxx >> SHIFT_ACROSS) * ADVANCE + (at.yyyy >> SHIFT_DOWN) * stride;
    vec4 c = vec4(0.0);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        c[k] = decoded(bool(UNIT_IS_PIXEL) ? bits_at(address.x) >> (k * SAMPLE_BITS & 31) : bits_at(address[k]));
    }
#if IS_YUV
    c.rgb = vec4(c.rgb, 1.0) * TO_RGB;
    c.rgb = bool(CLAMPS) ? clamp(c.rgb, 0.0, 1.0) : c.rgb;
#endif
    return EXPANDED;
}
