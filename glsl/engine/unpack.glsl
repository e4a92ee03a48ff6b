// Bundles, through `color`, to an image.
layout(std430) readonly buffer Bundles {
    BUNDLE_TYPE bundles[];
};

float sample_in(uint word, int place) {
    uint bits = bitfieldExtract(word, place * SAMPLE_BITS, SAMPLE_BITS);
#if FULL_SCALE > 0
    return float(bits) * (1.0 / float(FULL_SCALE));
#elif SAMPLE_BITS == 16
    return unpackHalf2x16(bits).x;
#else
    return uintBitsToFloat(word);
#endif
}

void main() {
    uint bundle = own_bundle();
    uint first = bundle * uint(BUNDLE_PIXELS);
    if (first >= pixel_count) return;

    uint words[BUNDLE_WORDS];
    TF_UNROLL for (int i = 0; i < BUNDLE_WORDS; i++) {
#if BUNDLE_WORDS == 2 || BUNDLE_WORDS == 4
        words[i] = bundles[bundle][i];
#else
        words[i] = bundles[bundle * uint(BUNDLE_WORDS) + uint(i)];
#endif
    }

    int width = image_size().x;
    ivec2 p = place_of(first);
    TF_UNROLL for (int i = 0; i < BUNDLE_PIXELS; i++) {
        vec4 c = vec4(1.0);
        TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
            c[k] = sample_in(words[(i * CHANNELS + k) / per_word], (i * CHANNELS + k) % per_word);
        }
        if (first + uint(i) < pixel_count) image_store(p, color(TO_RGBA));
        p = p.x + 1 < width ? ivec2(p.x + 1, p.y) : ivec2(0, p.y + 1);
    }
}
