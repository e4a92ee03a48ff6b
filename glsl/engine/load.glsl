// Reads an image as RGBA, top-down, whatever its texture holds.
#if FETCH
uniform SAMPLER texels;
#else
layout(FORMAT) readonly uniform IMAGE texels;
#endif

// `p` must lie inside the image.
vec4 load(ivec2 p) {
#if FETCH
    vec4 c = vec4(texelFetch(texels, held_at(p), 0));
#else
    vec4 c = vec4(imageLoad(texels, held_at(p)));
#endif
    return EXPANDED;
}
