// Up to eight bits of a key. A mask may leave gaps, so they lie in several fields.

// Each field's word, its shift there, its mask once shifted, and its shift in the digit.
uniform uvec4 tf_fields[8];
uniform int tf_field_count;

uint tf_field(uvec2 rank, uvec4 field) {
    return (TF_WORDS == 2 && field.x == 1u ? rank.y : rank.x) >> field.y & field.z;
}

uint tf_digit(TF_ITEM item) {
    uvec2 rank = tf_rank(tf_words(item), tf_has_top_bit(item));
    uint digit = tf_field(rank, tf_fields[0]);
#if TF_HAS_GAPS
    for (int i = 1; i < tf_field_count; i++) digit |= tf_field(rank, tf_fields[i]) << tf_fields[i].w;
#endif
    return digit;
}
