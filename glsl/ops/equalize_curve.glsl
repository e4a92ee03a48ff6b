// The darkest level in use becomes black, and its pixels do not count.
void main() {
    uint first = SHARE * gl_LocalInvocationIndex;
    uint own = 0u;
    uint darkest = 0u;
    for (uint level = first; level < first + SHARE; level++) {
        own += counts[level];
        if (darkest == 0u) darkest = own;
    }
    bool has_darkest = sums_of(own).x == own;
    uint ignored = has_darkest ? darkest : 0u;
    uvec2 lighter = sums_of(own - ignored);
    uint sum = lighter.x - own;
    for (uint level = first; level < first + SHARE; level++) {
        sum += counts[level];
        // Below the darkest level the sum is less than nothing, and no pixel reads the curve.
        curves[level] = lighter.y == 0u ? float(level) : share_of(sum, lighter.y);
    }
}
