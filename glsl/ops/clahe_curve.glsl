// The most pixels that a level keeps.
uniform uint limit;

uint start;

// What is cut off is dealt out evenly, and the remainder at even steps from black.
uint clipped(uint level, uint cut) {
    uint remainder = cut % LEVELS;
    uint pitch = LEVELS / max(remainder, 1u);
    bool gets_one_more = level % pitch == 0u && level / pitch < remainder;
    return min(counts[start + level], limit) + cut / LEVELS + uint(gets_one_more);
}

void main() {
    start = LEVELS * gl_WorkGroupID.x;
    uint first = SHARE * gl_LocalInvocationIndex;
    uint excess = 0u;
    for (uint i = 0u; i < SHARE; i++) excess += max(counts[start + first + i], limit) - limit;
    uint cut = sums_of(excess).y;
    uint own = 0u;
    for (uint i = 0u; i < SHARE; i++) own += clipped(first + i, cut);
    uvec2 sums = sums_of(own);
    uint sum = sums.x - own;
    for (uint i = 0u; i < SHARE; i++) {
        sum += clipped(first + i, cut);
        curves[start + first + i] = share_of(sum, sums.y);
    }
}
