// The darkest level in use becomes black, and its pixels do not count.
void main() {
    uint level = gl_LocalInvocationIndex;
    uint count = counts[level];
    uint up_to_here = sums_of(count).x;
    uvec2 lighter = sums_of(up_to_here > count ? count : 0u);
    curves[level] = lighter.y == 0u ? float(level) : share_of(lighter.x, lighter.y);
}
