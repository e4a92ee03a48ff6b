// One workgroup finds the first level that parts a histogram with the most variance between the
// two sides. Neighbouring levels differ by less than floats can tell.
layout(std430) readonly buffer Counts {
    uint counts[];
};

layout(std430) writeonly buffer Level {
    float level;
};

const uint SHARE = uint(BINS) / 256u;

// For each invocation's share of the bins: its pixels and the sum of their levels, and then its
// best variance and level.
shared dvec2 sums[256];
shared dvec2 bests[256];

dvec2 sums_of(uint bin) {
    return double(counts[bin]) * dvec2(1.0, bin);
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    dvec2 own = dvec2(0.0);
    for (uint i = 0u; i < SHARE; i++) own += sums_of(lane * SHARE + i);
    sums[lane] = own;
    tf_sync();

    dvec2 below = dvec2(0.0);
    dvec2 whole = dvec2(0.0);
    for (uint other = 0u; other < 256u; other++) {
        if (other == lane) below = whole;
        whole += sums[other];
    }
    dvec2 best = dvec2(0.0);
    for (uint bin = lane * SHARE; bin < (lane + 1u) * SHARE; bin++) {
        below += sums_of(bin);
        dvec2 above = whole - below;
        if (below.x == 0.0 || above.x == 0.0) continue;
        double gap = above.y / above.x - below.y / below.x;
        double variance = below.x * above.x * gap * gap;
        if (variance > best.x) best = dvec2(variance, bin);
    }
    bests[lane] = best;
    tf_sync();

    if (lane != 0u) return;
    for (uint other = 1u; other < 256u; other++) {
        if (bests[other].x > best.x) best = bests[other];
    }
    level = float(best.y);
}
