// Turns each record into the shorter form that is read back.
#if SORTED
layout(std430) readonly buffer Order {
    uint order[];
};
#endif

struct Region {
    uint area;
    float perimeter;
    double moments[9];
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
    uint start = order[index] * RECORD;
#else
    uint start = index * RECORD;
#endif
    for (uint sum = 1u; sum < 10u; sum++) regions[index].moments[sum - 1u] = sum_at(start + 3u * sum);
    dvec4 colour;
    TF_UNROLL for (int i = 0; i < 4; i++) {
        colour[i] = sum_at(start + uint(30 + 3 * i));
    }
    regions[index].mean = vec4(colour / (FIXED_POINT * sum_at(start)));

    regions[index].perimeter = SUMS > 14 ? float(sum_at(start + 42u) / FIXED_POINT) : -1.0;

    uint at = start + MAXIMA_AT;
    uint first = ~records[at + FIRST_PIXEL];
    uint label = records[at + LABEL];
    regions[index].area = records[start] | uint(label != 0u) << 31;
    regions[index].places = uvec4(
        label != 0u ? label : first,
        records[at + RIGHT] << 16 | ~records[at + LEFT],
        records[at + BOTTOM] << 16 | first >> 16,
        records[at + ORIGIN]);
}
