// Up to eight bits of a key. A mask may leave gaps, so they lie in several fields.

// Each field's word, its shift there, its mask once shifted, and its shift in the digit.
uniform uvec4 tf_fields[TF_FIELDS];

uint tf_digit(TF_ITEM item) {
    uvec2 rank = tf_rank(tf_words(item), tf_has_top_bit(item));
    uint digit = 0u;
    for (int i = 0; i < TF_FIELDS; i++) {
        uint word = TF_WORDS == 2 && tf_fields[i].x == 1u ? rank.y : rank.x;
        digit |= (word >> tf_fields[i].y & tf_fields[i].z) << (i == 0 ? 0u : tf_fields[i].w);
    }
    return digit;
}
