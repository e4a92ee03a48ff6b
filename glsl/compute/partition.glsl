// Moves a tile's items to where their digits belong. They are put in order in shared memory
// first, so that neighbouring lanes write neighbouring words.
layout(std430) readonly buffer tf_TileCounts {
    uint tf_tile_counts[];
};

layout(std430) readonly buffer tf_BatchStarts {
    uint tf_batch_starts[];
};

#if TF_PAYLOAD_WORDS > 0
layout(std430) readonly buffer tf_Payload {
    TF_PAYLOAD tf_payload[];
};

layout(std430) writeonly buffer tf_MovedPayload {
    TF_PAYLOAD tf_moved_payload[];
};
#endif

uniform uint tf_batches;
uniform uint tf_digit_bits;

// For each digit, what to add to a place in the ordered tile to get an index in the results.
shared uint tf_offsets[256];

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
    uint at = gl_WorkGroupID.x * 256u + tf_lane, total;
    uint earlier = tf_tile % uint(TF_BATCH) == 0u ? 0u : tf_tile_counts[at - 256u];
    uint count = tf_tile_counts[at] - earlier;
    uint start = tf_batch_starts[tf_lane * tf_batches + tf_tile / uint(TF_BATCH)] + earlier;
    tf_load_tile();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        // Places past the end get the last digit, and so stay at the end.
        tf_stage[tf_striped(i)] = tf_striped(i) << 8 | (tf_has(i) ? tf_digit(tf_held[i]) : 255u);
    }
    // This also waits for the entries.
    tf_offsets[tf_lane] = start - tf_sum_before(count, total);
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
        uint place = tf_destination(i) - tf_room.x;
        if (tf_has(i) && place < tf_room.y) tf_moved_payload[place] = TF_PAYLOAD(tf_moving[i]);
    }
#endif
}

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    if (tf_tile_length > 0u) tf_move_tile();
}
