// An image, through `color`, to rows of samples in a buffer: the reverse of unpack.glsl.
layout(std430) writeonly buffer Bundles {
    BUNDLE_TYPE bundles[];
};

uniform uint first_row;
uniform uint pixel_count;

uvec4 samples_of(vec4 c) {
#if FULL_SCALE > 0
    return uvec4(tf_quantize(c, float(FULL_SCALE)));
#elif SAMPLE_BITS == 16
    uvec2 halves = uvec2(packHalf2x16(c.xy), packHalf2x16(c.zw));
    return (halves.xxyy >> uvec4(0, 16, 0, 16)) & 0xffffu;
#else
    return floatBitsToUint(c);
#endif
}

void main() {
    const int per_word = 32 / SAMPLE_BITS;
    uint bundle = gl_WorkGroupID.x * 256u + gl_LocalInvocationIndex;
    uint first = bundle * uint(BUNDLE_PIXELS);
    if (first >= pixel_count) return;

    uvec4 words = uvec4(0);
    ivec2 last = image_size() - 1;
    ivec2 p = ivec2(first % uint(last.x + 1), first_row + first / uint(last.x + 1));
    TF_UNROLL for (int i = 0; i < BUNDLE_PIXELS; i++) {
        vec4 c = color(image_load(p));
        uvec4 samples = samples_of(FROM_RGBA);
        TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
            const int place = i * CHANNELS + k;
            words[place / per_word] |= samples[k] << (place % per_word * SAMPLE_BITS);
        }
        p = p.x < last.x ? ivec2(p.x + 1, p.y) : ivec2(0, min(p.y + 1, last.y));
    }

#if BUNDLE_WORDS == 3
    TF_UNROLL for (int i = 0; i < 3; i++) {
        bundles[bundle * 3u + uint(i)] = words[i];
    }
#else
    bundles[bundle] = BUNDLE_TYPE(words);
#endif
}
