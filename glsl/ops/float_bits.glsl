// Keys are in the order of their floats, and have no gaps.
uvec4 key_of(vec4 c) {
    ivec4 bits = floatBitsToInt(c);
    return uvec4(bits ^ (bits >> 31 & 0x7fffffff)) ^ 0x80000000u;
}

vec4 float_of(uvec4 key) {
    ivec4 bits = ivec4(key ^ 0x80000000u);
    return intBitsToFloat(bits ^ (bits >> 31 & 0x7fffffff));
}

// A driver may assume that `isnan` and `isinf` are false.
bvec4 is_finite(vec4 c) {
    return lessThan(floatBitsToUint(c) & 0x7fffffffu, uvec4(0x7f800000u));
}
