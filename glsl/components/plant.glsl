// Makes the mask, and a tree of each piece. `classify` gives a word's pixels, and those of them
// that are anchored.
void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(word, words))) return;

    uvec2 bits = classify(word * WORD);
    imageStore(mask, word, bits.xxxx);
    for (int number = 0; bits.x != 0u; number++) {
        uint node = node_of(word, number);
        bool anchored = (take_piece(bits.x) & bits.y) != 0u;
        imageStore(parents, texel_of(node), uvec4(anchored ? ANCHOR : node));
    }
}
