// What the GLSL of a gather may call.

// The size of the input, or of the output if there is no input.
ivec2 tf_size() {
    return SIZE();
}

#if HAS_INPUT
vec4 tf_load(ivec2 p) {
    return TAP(p);
}

// A pixel with no weight has no effect, even if it is not finite.
vec4 tf_between(vec4 a, vec4 b, float weight) {
    return mix(mix(a, b, weight), a, bvec4(weight == 0.0));
}

// How much of the weight at a place falls on pixels of the input.
float tf_share_within(vec2 place) {
    vec2 within = clamp(place + 1.0, 0.0, 1.0) * clamp(vec2(tf_size()) - place, 0.0, 1.0);
    return within.x * within.y;
}

// Between pixels, whose centres are whole numbers. Samplers would round the weights.
vec4 tf_bilinear(vec2 place) {
#if READS_PAIRS
    vec4 c = tf_in_bilinear(clamp(place, vec2(0.0), vec2(tf_size() - 1)));
    return TF_BORDER == TF_ZERO ? mix(TF_OUTSIDE, c, tf_share_within(place)) : c;
#else
    // Far outside any image, and exact both as a float and as an int.
    place = clamp(place, -16777216.0, 16777216.0);
    ivec2 p = ivec2(floor(place));
    vec2 weight = place - vec2(p);
    vec4 top = tf_between(tf_load(p), tf_load(p + ivec2(1, 0)), weight.x);
    vec4 bottom = tf_between(tf_load(p + ivec2(0, 1)), tf_load(p + ivec2(1, 1)), weight.x);
    return tf_between(top, bottom, weight.y);
#endif
}

// The same with (0, 0) and (1, 1) at the image's corners.
vec4 tf_sample(vec2 uv) {
    return tf_bilinear(uv * vec2(tf_size()) - 0.5);
}
#endif

vec4 tf_load(sampler2D other, ivec2 p) {
    return texelFetch(other, clamp(p, ivec2(0), textureSize(other, 0) - 1), 0);
}

vec4 tf_sample(sampler2D other, vec2 uv) {
    return textureLod(other, uv, 0.0);
}

ivec2 tf_size(sampler2D other) {
    return textureSize(other, 0);
}
