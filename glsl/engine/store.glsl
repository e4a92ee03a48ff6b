// Writes RGBA, top-down, to an image, whatever its texture holds.
layout(FORMAT) writeonly uniform image2D texels;

// The image's size, and the texel at which its top left pixel lies.
uniform ivec4 frame;

// The first and the last pixel of the part that the texture holds.
uniform ivec4 window;

ivec2 size() {
    return frame.xy;
}

// OpenGL drops a store outside the texture, so callers need no bounds check.
void store(ivec2 p, vec4 c) {
#if FULL_SCALE > 0
    c = tf_quantize(c, float(FULL_SCALE)) * (1.0 / float(FULL_SCALE));
#endif
    imageStore(texels, frame.zw + ivec2(p.x, ROW_STEP * p.y), CHANNELS);
}
