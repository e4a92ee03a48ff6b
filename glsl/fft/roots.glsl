// Roots of unity from the CPU, since `sin` and `cos` have no stated precision. The table has the
// first FINE_ROOTS of them, and then every FINE_ROOTS-th.
layout(std430) readonly buffer Roots {
    vec2 roots[];
};

uniform uint coarse_start;

vec2 root(uint power) {
    return times(roots[power % FINE_ROOTS], roots[coarse_start + power / FINE_ROOTS]);
}
