// The order of items of one word or two. An item becomes a rank, which compares as unsigned.

// The bits of an item that are its key.
uniform uvec2 tf_key_mask;
// What is flipped in an item whose top bit is clear, and in one whose top bit is set.
uniform uvec2 tf_flips[2];

uvec2 tf_words(uint item) {
    return uvec2(item, 0u);
}

uvec2 tf_words(uvec2 item) {
    return item;
}

bool tf_has_top_bit(uint item) {
    return int(item) < 0;
}

bool tf_has_top_bit(uvec2 item) {
    return int(item.y) < 0;
}

uvec2 tf_rank(uvec2 words, bool has_top_bit) {
    return (words ^ (has_top_bit ? tf_flips[1] : tf_flips[0])) & tf_key_mask;
}
