// Reads an image as RGBA, top-down, whatever its texture holds.
#if FETCH
uniform sampler2D texels;
#else
layout(FORMAT) readonly uniform image2D texels;
#endif

// The image's size, and the texel at which its top left pixel lies.
uniform ivec4 frame;

ivec2 size() {
    return frame.xy;
}

// `p` must lie inside the image.
vec4 load(ivec2 p) {
    ivec2 texel = frame.zw + ivec2(p.x, ROW_STEP * p.y);
#if FETCH
    vec4 c = texelFetch(texels, texel, 0);
#else
    vec4 c = imageLoad(texels, texel);
#endif
    return CHANNELS;
}
