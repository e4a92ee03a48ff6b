// Appends the column, the row and the value of each pixel that is not zero.
layout(std430) buffer Count {
    uint count;
};

layout(std430) writeonly buffer Points {
    float points[][3];
};

uniform uint capacity;

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, image_size()))) return;
    float value = image_load(p).r;
    if (value == 0.0) return;
    uint at = atomicAdd(count, 1u);
    if (at < capacity) points[at] = float[3](p.x, p.y, value);
}
