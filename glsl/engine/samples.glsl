// Between a sample as memory holds it, in the low SAMPLE_BITS of a word, and as stages see it.
float decoded(uint bits) {
#if IS_FLOAT && SAMPLE_BITS == 32
    return uintBitsToFloat(bits);
#elif IS_FLOAT
    return unpackHalf2x16(bits).x;
#elif IS_SIGNED
    return float(bitfieldExtract(int(bits), 0, SAMPLE_BITS));
#else
    return float(bitfieldExtract(bits, 0, SAMPLE_BITS)) * (1.0 / float(max(FULL_SCALE, 1)));
#endif
}

// The nearest that a half holds, with ties to even. Drivers may cut the further bits off instead.
vec4 nearest_half(vec4 c) {
    uvec4 bits = floatBitsToUint(c);
    // A sum with this has no room for those bits. Halves have exponents from -14 to 15.
    uvec4 exponent = clamp(bits & 0x7f800000u, (127u - 14u) << 23, (127u + 15u) << 23);
    vec4 large = uintBitsToFloat(exponent + (13u << 23));
    precise vec4 rounded = abs(c) + large - large;
    const vec4 infinity = vec4(uintBitsToFloat(0x7f800000u));
    rounded = mix(rounded, infinity, greaterThan(rounded, vec4(65504.0)));
    return uintBitsToFloat(floatBitsToUint(rounded) | bits & 0x80000000u);
}

// Integers are rounded to nearest, and saturate. A negative one fills the whole word.
uvec4 encoded(vec4 c) {
#if IS_FLOAT && SAMPLE_BITS == 32
    return floatBitsToUint(c);
#elif IS_FLOAT
    c = nearest_half(c);
    uvec2 halves = uvec2(packHalf2x16(c.xy), packHalf2x16(c.zw));
    return (halves.xxyy >> uvec4(0, 16, 0, 16)) & 0xffffu;
#elif FULL_SCALE == 255
    return tf_levels(c);
#elif FULL_SCALE > 0
    return uvec4(tf_quantize(c, float(FULL_SCALE)));
#else
    // No float is the greatest 32-bit integer, so that is put in afterwards.
    uvec4 is_over = -uvec4(greaterThanEqual(c, vec4(GREATEST)));
    c = roundEven(max(mix(c, vec4(0.0), bvec4(is_over)), float(LEAST)));
    return (bool(IS_SIGNED) ? uvec4(ivec4(c)) : uvec4(c)) | is_over & uint(GREATEST);
#endif
}

// The same with nothing above SAMPLE_BITS, so that several add up to a word.
uvec4 encoded_bits(vec4 c) {
    return encoded(c) & ~0u >> (bool(IS_SIGNED) ? 32 - SAMPLE_BITS : 0);
}
