// The label of the piece that a pixel is in.
vec4 pixel(ivec2 p) {
    ivec2 word = p >> ivec2(3, 2);
    uint rest = imageLoad(mask, word).x;
    if ((rest & bit_of(p)) == 0u) return vec4(0.0);
    int number = 0;
    while ((take_piece(rest) & bit_of(p)) == 0u) number++;
    return vec4(imageLoad(labels, texel_of(node_of(word, number))).x);
}
