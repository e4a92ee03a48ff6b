// Adds to BINS counters, by way of shared memory where they fit into it.
layout(std430) buffer Counts {
    uint counts[];
};

#if BINS <= 4096
// Neighbouring pixels are alike, so where a workgroup takes many, they count in copies of a bin.
const uint COPIES = SIDE > 64 && BINS <= 256 ? 16u : 1u;
shared uint near_counts[uint(BINS) * COPIES];

void begin(ivec2 corner) {
    for (uint at = gl_LocalInvocationIndex; at < uint(BINS) * COPIES; at += 256u) near_counts[at] = 0u;
}

void count(uint bin) {
    atomicAdd(near_counts[bin * COPIES + gl_LocalInvocationIndex % COPIES], 1u);
}

void end() {
    for (uint bin = gl_LocalInvocationIndex; bin < uint(BINS); bin += 256u) {
        uint sum = 0u;
        for (uint copy = 0u; copy < COPIES; copy++) sum += near_counts[bin * COPIES + (copy + bin) % COPIES];
        if (sum > 0u) atomicAdd(counts[bin], sum);
    }
}
#else
void begin(ivec2 corner) {}

void count(uint bin) {
    atomicAdd(counts[bin], 1u);
}

void end() {}
#endif
