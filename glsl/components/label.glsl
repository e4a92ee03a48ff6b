// An invocation labels the pixels of one word.
void paint(ivec2 corner, uint bits, uint label) {
    for (; bits != 0u; bits &= bits - 1u) {
        labels_store(corner + first_of(bits), vec4(label));
    }
}

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint rest = imageLoad(mask, word).x;
    if (step_now == PAINT) paint(word * WORD, ~rest, 0u);
    for (int number = 0; rest != 0u; number++) {
        uint piece = take_piece(rest);
        ivec2 first = word * WORD + first_of(piece);
        uint label = label_of(root_of(node_of(word, number)), first);
        if (step_now == PAINT) paint(word * WORD, piece, label);
    }
}
