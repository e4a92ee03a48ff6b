#version 430
// Copies across the bus with only a few workgroups, which leaves the other processors to whatever
// runs beside it. So each invocation keeps many reads in flight.
layout(local_size_x = 16, local_size_y = 16) in;

layout(std430, binding = 0) readonly buffer From {
    uvec4 from[];
};

layout(std430, binding = 1) writeonly buffer To {
    uvec4 to[];
};

void main() {
    const uint in_flight = 8u;
    uint count = uint(from.length());
    uint first = gl_WorkGroupID.x * 256u * in_flight + gl_LocalInvocationIndex;
    for (; first < count; first += gl_NumWorkGroups.x * 256u * in_flight) {
        uvec4 held[in_flight];
        for (uint i = 0u; i < in_flight; i++) held[i] = from[min(first + 256u * i, count - 1u)];
        for (uint i = 0u; i < in_flight; i++) {
            if (first + 256u * i < count) to[first + 256u * i] = held[i];
        }
    }
}
