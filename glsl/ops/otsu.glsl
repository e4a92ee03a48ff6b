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
// For each sixteen invocations.
shared dvec2 row_sums[16];

dvec2 sums_of(uint bin) {
    return double(counts[bin]) * dvec2(1.0, bin);
}

// Of sixteen that lie so far `apart`.
dvec2 best_of(uint first, uint apart) {
    dvec2 best = dvec2(0.0);
    for (uint i = 0u; i < 16u; i++) {
        dvec2 other = bests[first + i * apart];
        if (other.x > best.x) best = other;
    }
    return best;
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    dvec2 own = dvec2(0.0);
    for (uint i = 0u; i < SHARE; i++) own += sums_of(lane * SHARE + i);
    sums[lane] = own;
    tf_sync();

    dvec2 below = dvec2(0.0), whole = dvec2(0.0);
    for (uint i = 0u; i < 16u; i++) below += sums[lane / 16u * 16u + i] * double(i < lane % 16u);
    if (lane % 16u == 15u) row_sums[lane / 16u] = below + own;
    tf_sync();
    for (uint row = 0u; row < 16u; row++) {
        below += row_sums[row] * double(row < lane / 16u);
        whole += row_sums[row];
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
    if (lane % 16u == 0u) bests[lane] = best_of(lane, 1u);
    tf_sync();
    if (lane == 0u) level = float(best_of(0u, 16u).y);
}
