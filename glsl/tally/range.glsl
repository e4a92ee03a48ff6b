// The least and the greatest finite sample. The least is inverted, so both rise from zero.
layout(std430) buffer Counts {
    uint extremes[2];
};

shared uint near_extremes[2];
uvec2 own_extremes = uvec2(0u);

void begin(ivec2 corner) {
    if (gl_LocalInvocationIndex < 2u) near_extremes[gl_LocalInvocationIndex] = 0u;
}

void add(vec4 c, ivec2 p) {
    uvec4 keys = key_of(c);
    bvec4 finite = is_finite(c);
    TF_UNROLL for (int i = 0; i < CHANNELS; i++) {
        if (finite[i]) own_extremes = max(own_extremes, uvec2(~keys[i], keys[i]));
    }
}

void end() {
    atomicMax(near_extremes[0], own_extremes.x);
    atomicMax(near_extremes[1], own_extremes.y);
    tf_sync();
    uint lane = gl_LocalInvocationIndex;
    if (lane < 2u) atomicMax(extremes[lane], near_extremes[lane]);
}
