// Sorts a tile's entries by their digits, stably and four bits at a time. An entry is one word,
// with the digit in its low byte and its item's place above that, whatever the size of an item.
shared uint tf_stage[tf_tile_size];

// Each lane's count of each of the 16 values, in 8 rows of two 16-bit halves. The ninth row is
// padding, which makes the runs that lanes add up odd.
shared uint tf_counters[9 * 256];

uint tf_counter_of(uint entry, uint shift) {
    return (entry >> shift & 7u) * 256u + tf_lane;
}

uint tf_half_of(uint entry, uint shift) {
    return (entry >> shift & 8u) * 2u;
}

// Turns each counter into the place of the first entry that it counted.
void tf_scan_counters() {
    uint before[9], sum = 0u, total;
    TF_UNROLL for (int i = 0; i < 9; i++) {
        before[i] = sum;
        sum += tf_counters[tf_lane * 9u + uint(i)];
    }
    uint start = tf_sum_before(sum, total);
    // The high halves count the values 8 to 15, which follow all the others.
    start += total << 16;
    TF_UNROLL for (int i = 0; i < 9; i++) {
        tf_counters[tf_lane * 9u + uint(i)] = start + before[i];
    }
}

void tf_order_tile(uint digit_bits) {
    for (uint shift = 0u; shift < digit_bits; shift += 4u) {
        TF_UNROLL for (int row = 0; row < 9; row++) {
            tf_counters[tf_striped(row)] = 0u;
        }
        uint entries[TF_RUN];
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            entries[i] = tf_stage[tf_blocked(i)];
        }
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            uint counter = tf_counter_of(entries[i], shift), part = tf_half_of(entries[i], shift);
            uint seen = tf_counters[counter];
            tf_counters[counter] = seen + (1u << part);
            // The top byte keeps how many equal ones this lane has met.
            entries[i] |= seen >> part << 24;
        }
        tf_sync();
        tf_scan_counters();
        tf_sync();
        uint places[TF_RUN];
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            uint starts = tf_counters[tf_counter_of(entries[i], shift)];
            places[i] = (starts >> tf_half_of(entries[i], shift) & 0xffffu) + (entries[i] >> 24);
        }
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            tf_stage[places[i]] = entries[i] & 0xffffffu;
        }
        tf_sync();
    }
}
