// Adds to BINS counters, by way of shared memory where they fit into it.
layout(std430) buffer Counts {
    uint counts[];
};

#if BINS <= 4096
shared uint near_counts[BINS];

void begin(ivec2 corner) {
    for (uint bin = gl_LocalInvocationIndex; bin < uint(BINS); bin += 256u) near_counts[bin] = 0u;
}

void count(uint bin) {
    atomicAdd(near_counts[bin], 1u);
}

void end() {
    for (uint bin = gl_LocalInvocationIndex; bin < uint(BINS); bin += 256u) {
        if (near_counts[bin] > 0u) atomicAdd(counts[bin], near_counts[bin]);
    }
}
#else
void begin(ivec2 corner) {}

void count(uint bin) {
    atomicAdd(counts[bin], 1u);
}

void end() {}
#endif
