// Lists the pixels that are strong enough and that no neighbour outdoes, away from the edge.
// As 64-bit numbers, the keys are in the order of strength and then of place.
layout(std430) buffer Count {
    uint count;
};

layout(std430) writeonly buffer Peaks {
    uvec2 peaks[];
};

uniform float min_score;

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy) + 1;
    if (any(greaterThanEqual(p, strengths_size() - 1))) return;
    float strength = strengths_load(p).x;
    if (!(strength > min_score * extremes().y)) return;
    TF_UNROLL for (int i = 0; i < 9; i++) {
        if (strengths_load(p + ivec2(i % 3 - 1, i / 3 - 1)).x > strength) return;
    }
    uint index = atomicAdd(count, 1u);
    if (index < uint(peaks.length())) peaks[index] = uvec2(node_at(p), floatBitsToUint(strength));
}
