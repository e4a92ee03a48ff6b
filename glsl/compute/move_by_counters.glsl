// Orders a tile with `tile_order.glsl`, which needs no subgroup size.
uniform uint tf_digit_bits;

// This lane's share of the ordered entries, and of the words that are following them.
uint tf_entries[TF_RUN];
uvec2 tf_moving[TF_RUN];

void tf_reorder(int word) {
    tf_sync();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_stage[tf_striped(i)] = tf_moving[i][word];
    }
    tf_sync();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_moving[i][word] = tf_stage[tf_entries[i] >> 8];
    }
}

uint tf_destination(int i) {
    return tf_offsets[tf_entries[i] & 255u] + tf_striped(i);
}

void tf_move_tile() {
    tf_load_tile();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        // Places past the end get the last digit, and so stay at the end.
        tf_stage[tf_striped(i)] = tf_striped(i) << 8 | (tf_has(i) ? tf_digit(tf_held[i]) : 255u);
    }
    // This also waits for the entries.
    tf_find_offsets();
    tf_order_tile(tf_digit_bits);

    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_entries[i] = tf_stage[tf_striped(i)];
        tf_moving[i] = uvec2(tf_held[i]);
    }
    TF_UNROLL for (int word = 0; word < TF_WORDS; word++) {
        tf_reorder(word);
    }
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        if (tf_has(i)) tf_put(tf_destination(i), TF_ITEM(tf_moving[i]));
    }

#if TF_PAYLOAD_WORDS > 0
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_moving[i] = uvec2(tf_payload[tf_index_in_window(i)]);
    }
    TF_UNROLL for (int word = 0; word < TF_PAYLOAD_WORDS; word++) {
        tf_reorder(word);
    }
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        if (tf_has(i)) tf_put_payload(tf_destination(i), tf_moving[i]);
    }
#endif
}
