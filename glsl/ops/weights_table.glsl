// A component chosen at run time is slow to read, so a weight has a `vec4` to itself if all fit.
layout(std140) uniform Weights {
    vec4 weights[VECTORS];
};

float weight(int index) {
#if PACKED
    return weights[index >> 2][index & 3];
#else
    return weights[index].x;
#endif
}
