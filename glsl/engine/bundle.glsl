// An invocation's bundle of a frame with no padding, in registers. Each plane has VECTORS of it.
uniform uint plane_bytes;

uvec4 held[PLANES * VECTORS];

// Where channel `k` of the pixel in hand lies: the vector, the word and the bit.
ivec3 place_of(int k) {
    int sample_index = PLANES > 1 ? k * BUNDLE_PIXELS + tf_member : tf_member * CHANNELS + k;
    int bit = sample_index * SAMPLE_BITS;
    return ivec3(bit / (8 * VECTOR_BYTES), bit % (8 * VECTOR_BYTES) / 32, bit % 32);
}

uvec4 widened(VECTOR vector) {
#if VECTOR_BYTES == 8
    return vector.xyxy;
#else
    return uvec4(vector);
#endif
}
