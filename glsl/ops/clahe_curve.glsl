// The most pixels that a level keeps.
uniform uint limit;

// What is cut off is dealt out evenly, and the remainder at even steps from black.
void main() {
    uint level = gl_LocalInvocationIndex;
    uint at = 256u * gl_WorkGroupID.x + level;
    uint kept = min(counts[at], limit);
    uint cut = sums_of(counts[at] - kept).y;
    uint remainder = cut % 256u;
    uint pitch = 256u / max(remainder, 1u);
    bool gets_one_more = level % pitch == 0u && level / pitch < remainder;
    uvec2 sums = sums_of(kept + cut / 256u + uint(gets_one_more));
    curves[at] = share_of(sums.x, sums.y);
}
