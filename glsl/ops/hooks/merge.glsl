vec4 color(vec4 chroma) {
    return vec4(luma.r, chroma.rg, 1.0);
}
