// Writes RGBA, top-down, to an image, whatever its texture holds.
layout(FORMAT) writeonly uniform IMAGE texels;

// OpenGL drops a store outside the texture, so callers need no bounds check.
void store(ivec2 p, vec4 c) {
    c = COMPACTED;
#if IS_FLOAT
    imageStore(texels, held_at(p), SAMPLE_BITS == 16 ? nearest_half(c) : c);
#elif FULL_SCALE == 255
    // Drivers may round a store either way.
    imageStore(texels, held_at(p), vec4(tf_levels(c)) * (1.0 / 255.0));
#elif FULL_SCALE > 0
    imageStore(texels, held_at(p), tf_quantize(c, float(FULL_SCALE)) * (1.0 / float(FULL_SCALE)));
#else
    imageStore(texels, held_at(p), TEXEL(encoded(c)));
#endif
}
