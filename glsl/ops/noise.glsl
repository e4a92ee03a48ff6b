uniform uint seed;

// MurmurHash3's finaliser: each bit of the input reaches every bit of the result.
uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

vec4 pixel(ivec2 p) {
    // Odd and irregular, so that zero is no fixed point and near seeds share no rows.
    const uint STRIDE = 0x9e3779b9u;
    uint row = scramble(scramble(seed + STRIDE) + uint(p.y) * STRIDE);
    uint place = scramble(row ^ scramble(uint(p.x) + STRIDE));
    uvec3 bits = uvec3(scramble(place + 1u), scramble(place + 2u), scramble(place + 3u));
    return vec4(vec3(bits >> 8) * (1.0 / 16777216.0), 1.0);
}
