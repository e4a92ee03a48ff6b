// Calls a user's `each` for every index of a span, which the CPU or span.glsl worked out.
#if TF_IS_INDIRECT
layout(std430) readonly buffer tf_Launch {
    uvec4 tf_groups;
    uvec2 tf_span;
};
#else
uniform uvec2 tf_span;
#endif

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint number = group * 256u + gl_LocalInvocationIndex;
    if (number < tf_span.y - tf_span.x) each(tf_span.x + number);
}
