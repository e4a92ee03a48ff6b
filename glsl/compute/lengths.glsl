// The lengths of two arrays that are to be joined, and of the result.
layout(std430) readonly buffer FirstCount {
    uint first_count;
};

layout(std430) readonly buffer SecondCount {
    uint second_count;
};

layout(std430) writeonly buffer Lengths {
    uvec2 lengths;
};

layout(std430) writeonly buffer Total {
    uint total;
};

uniform uvec2 capacities;
uniform bvec2 are_counted;

void main() {
    if (gl_LocalInvocationIndex > 0u) return;
    uvec2 both = capacities;
    if (are_counted.x) both.x = min(both.x, first_count);
    if (are_counted.y) both.y = min(both.y, second_count);
    lengths = both;
    total = both.x + both.y;
}
