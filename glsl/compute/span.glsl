// From where consecutive spans end, to an indirect dispatch of each.glsl over one of them.
layout(std430) readonly buffer Ends {
    uint ends[];
};

layout(std430) writeonly buffer Launch {
    uvec4 groups;
    uvec2 span;
};

uniform uint number;
uniform uint capacity;
uniform uint most_groups;

void main() {
    if (gl_LocalInvocationIndex > 0u) return;
    uvec2 bounds = min(uvec2(number == 0u ? 0u : ends[number - 1u], ends[number]), capacity);
    uint count = (bounds.y - bounds.x + 255u) / 256u;
    uint rows = count / most_groups + 1u;
    groups = uvec4((count + rows - 1u) / rows, rows, 1u, 0u);
    span = bounds;
}
