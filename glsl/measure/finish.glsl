// Turns each record into the shorter form that is read back.
layout(std430) readonly buffer Records {
    uint records[];
};

#if SORTED
layout(std430) readonly buffer Order {
    uint order[];
};
#endif

struct Region {
    double moments[10];
    vec4 mean;
    uvec4 places;
};

layout(std430) writeonly buffer Regions {
    Region regions[];
};

double sum_at(uint at) {
    const double base = 4294967296.0lf;
    return (double(int(records[at + 2u])) * base + records[at + 1u]) * base + records[at];
}

void each(uint index) {
#if SORTED
    uint start = order[index] * uint(RECORD_WORDS);
#else
    uint start = index * uint(RECORD_WORDS);
#endif
    for (uint sum = 0u; sum < 10u; sum++) regions[index].moments[sum] = sum_at(start + 3u * sum);
    dvec4 colour;
    TF_UNROLL for (int i = 0; i < 4; i++) {
        colour[i] = sum_at(start + uint(30 + 3 * i));
    }
    regions[index].mean = vec4(colour / (COLOUR_SCALE * sum_at(start)));

    uint at = start + uint(3 * SUMS);
    uint columns = records[at + 2u] << 16 | ~records[at + 1u];
    regions[index].places = uvec4(~records[at], columns, records[at + 3u], records[at + 4u]);
}
