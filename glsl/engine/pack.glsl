// An image, through `color`, to bundles.
layout(std430) writeonly buffer Bundles {
    BUNDLE_TYPE bundles[];
};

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
    uint bundle = own_bundle();
    uint first = bundle * uint(BUNDLE_PIXELS);
    if (first >= pixel_count) return;

    uvec4 words = uvec4(0);
    ivec2 last = image_size() - 1;
    ivec2 p = place_of(first);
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
