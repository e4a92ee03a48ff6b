// The two buffers of a step. Their items are `vec2`, or `float` for real numbers.
layout(std430) readonly buffer Source {
    SOURCE_ITEM source[];
};

layout(std430) writeonly buffer Target {
    TARGET_ITEM target[];
};

// A binding starts only at aligned offsets, so the data may start a few items in.
uniform uint source_start, target_start;

// Factors for the real and the imaginary part. They turn the forward transform into the inverse.
uniform vec2 source_scale, target_scale;

vec2 load(uint index) {
    return vec2(source[source_start + index]) * source_scale;
}

void store(uint index, vec2 z) {
    target[target_start + index] = TARGET_ITEM(z * target_scale);
}

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 times_minus_i(vec2 z) {
    return vec2(z.y, -z.x);
}

vec2 conjugate(vec2 z) {
    return vec2(z.x, -z.y);
}
