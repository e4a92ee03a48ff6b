#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_NV_shader_thread_shuffle : require

// Orders a tile in one step, on warps of 32. A warp takes a run of the tile, 32 items at a time,
// and ballots tell each lane which others have its digit.

// At first it holds each warp's count of each digit.
shared uint tf_stage[max(tf_tile_size, 8u * 256u)];

// For each of this lane's items: its place in the ordered tile, and its words.
uint tf_places[TF_RUN];
uvec2 tf_moving[TF_RUN];

uint tf_in_warp_order(int i) {
    return tf_lane / 32u * uint(32 * TF_RUN) + uint(32 * i) + tf_lane % 32u;
}

uint tf_source(int i) {
    return tf_tile_start + min(tf_in_warp_order(i), tf_tile_length - 1u);
}

// How many items with this digit the warp has met before this lane's.
uint tf_count_before(uint digit) {
    uint alike = ~0u;
    TF_UNROLL for (int bit = 0; bit < 8; bit++) {
        bool is_set = (digit & 1u << bit) != 0u;
        uint set = subgroupBallot(is_set).x;
        alike &= is_set ? set : ~set;
    }
    uint last = uint(findMSB(alike)), before = uint(bitCount(alike & gl_SubgroupLtMask.x));
    uint seen = 0u;
    if (tf_lane % 32u == last) seen = atomicAdd(tf_stage[tf_lane / 32u * 256u + digit], before + 1u);
    return shuffleNV(seen, last, 32u) + before;
}

void tf_find_places() {
    TF_UNROLL for (int warp = 0; warp < 8; warp++) {
        tf_stage[tf_striped(warp)] = 0u;
    }
    uint place = tf_find_offsets();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        // Places past the end get the last digit, and so stay at the end.
        uint digit = tf_in_warp_order(i) < tf_tile_length ? tf_digit(TF_ITEM(tf_moving[i])) : 255u;
        tf_places[i] = tf_count_before(digit) << 8 | digit;
    }
    barrier();
    TF_UNROLL for (int warp = 0; warp < 8; warp++) {
        uint count = tf_stage[tf_striped(warp)];
        tf_stage[tf_striped(warp)] = place;
        place += count;
    }
    barrier();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_places[i] = (tf_places[i] >> 8) + tf_stage[tf_lane / 32u * 256u + (tf_places[i] & 255u)];
    }
}

void tf_reorder(int word) {
    barrier();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_stage[tf_places[i]] = tf_moving[i][word];
    }
    barrier();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_moving[i][word] = tf_stage[tf_striped(i)];
    }
}

void tf_move_tile() {
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_moving[i] = uvec2(tf_items[tf_source(i)]);
    }
    tf_find_places();
    TF_UNROLL for (int word = 0; word < TF_WORDS; word++) {
        tf_reorder(word);
    }
    uint destinations[TF_RUN];
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        destinations[i] = tf_offsets[tf_digit(TF_ITEM(tf_moving[i]))] + tf_striped(i);
        if (tf_has(i)) tf_put(destinations[i], TF_ITEM(tf_moving[i]));
    }

#if TF_PAYLOAD_WORDS > 0
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_moving[i] = uvec2(tf_payload[tf_source(i)]);
    }
    TF_UNROLL for (int word = 0; word < TF_PAYLOAD_WORDS; word++) {
        tf_reorder(word);
    }
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        if (tf_has(i)) tf_put_payload(destinations[i], tf_moving[i]);
    }
#endif
}
