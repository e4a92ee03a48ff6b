// The texels of a TEXTURE block, from the bytes of its data.
layout(std430) readonly buffer Data {
    uint words[];
};

uniform int frame;

float sample_at(int index) {
    int bit = index * SAMPLE_BITS;
    uint bits = bitfieldExtract(words[bit >> 5], bit & 31, SAMPLE_BITS);
#if FULL_SCALE > 0
    return float(bits) / float(FULL_SCALE);
#else
    return SAMPLE_BITS == 16 ? unpackHalf2x16(bits).x : uintBitsToFloat(bits);
#endif
}

vec4 pixel(ivec2 p) {
#if IS_KEPT
    if (frame > 0) return kept_load(p);
#endif
    vec4 c = vec4(0.0, 0.0, 0.0, 1.0);
    TF_UNROLL for (int i = 0; i < CHANNELS; i++) {
        c[i] = bool(HAS_DATA) ? sample_at((p.y * tf_size().x + p.x) * CHANNELS + i) : 0.0;
    }
    return c;
}
