// Merges two sorted arrays. A search along a diagonal of the merge path says how many of the
// first so many results come from the first array: once for each tile, then once for each lane.
layout(std430) readonly buffer Seconds {
    TF_ITEM seconds[];
};

layout(std430) readonly buffer Lengths {
    uvec2 lengths;
};

// The tile's share of the first array, and then of the second.
shared TF_ITEM staged[tf_tile_size];
shared uint splits[2];

bool precedes(TF_ITEM a, TF_ITEM b) {
    uvec2 left = tf_rank(tf_words(a), tf_has_top_bit(a));
    uvec2 right = tf_rank(tf_words(b), tf_has_top_bit(b));
    return left.y < right.y || left.y == right.y && left.x < right.x;
}

// The arrays are the bound ones, or the two parts of `staged`.
uint split(uint diagonal, uvec2 sizes, bool is_staged) {
    uint low = max(diagonal, sizes.y) - sizes.y, high = min(diagonal, sizes.x);
    while (low < high) {
        uint first = low + (high - low) / 2u, second = diagonal - 1u - first;
        bool is_late = is_staged ? precedes(staged[sizes.x + second], staged[first])
                                 : precedes(seconds[second], tf_items[first]);
        if (is_late) high = first;
        else low = first + 1u;
    }
    return low;
}

void main() {
    uint total = lengths.x + lengths.y;
    uint start = min(gl_WorkGroupID.x * tf_tile_size, total), count = min(total - start, tf_tile_size);
    if (tf_lane < 2u) splits[tf_lane] = split(start + tf_lane * count, lengths, false);
    tf_sync();

    // The clamps keep unsorted input inside its arrays.
    uint firsts = min(max(splits[1], splits[0]) - splits[0], count);
    for (uint at = tf_lane; at < count; at += 256u) {
        uint second = min(start - splits[0] + at - firsts, max(lengths.y, 1u) - 1u);
        staged[at] = at < firsts ? tf_items[splits[0] + at] : seconds[second];
    }
    tf_sync();

    uint diagonal = min(tf_blocked(0), count);
    uint first = split(diagonal, uvec2(firsts, count - firsts), true);
    uint second = firsts + diagonal - first;
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        TF_ITEM a = staged[min(first, tf_tile_size - 1u)], b = staged[min(second, tf_tile_size - 1u)];
        bool takes_second = first >= firsts || second < count && precedes(b, a);
        tf_held[i] = takes_second ? b : a;
        first += uint(!takes_second);
        second += uint(takes_second);
    }
    tf_sync();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        staged[tf_blocked(i)] = tf_held[i];
    }
    tf_sync();
    for (uint at = tf_lane; at < count; at += 256u) tf_put(start + at, staged[at]);
}
