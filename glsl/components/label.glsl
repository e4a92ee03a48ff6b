// Gives each piece of a word its label.
void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint rest = imageLoad(mask, word).x;
    for (int number = 0; rest != 0u; number++) {
        label_node(node_of(word, number), word * WORD + first_of(take_piece(rest)));
    }
}
