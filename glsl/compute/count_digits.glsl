// Counts each `tf_digit` in a batch of tiles. Lane `d` looks after digit `d`.
layout(std430) writeonly buffer tf_TileCounts {
    // By tile and then digit: how many the batch has up to the end of that tile.
    uint tf_tile_counts[];
};

layout(std430) writeonly buffer tf_BatchCounts {
    // By digit and then batch, so that a scan turns them into places.
    uint tf_batch_counts[];
};

uniform uint tf_batches;

shared uint tf_counts[256];

void main() {
    // Backwards, so that the pass after this one finds its first tiles in the cache.
    uint first = (gl_NumWorkGroups.x - 1u - gl_WorkGroupID.x) * uint(TF_BATCH);
    uint count = 0u;
    tf_counts[tf_lane] = 0u;
    for (uint tile = first; tile < first + uint(TF_BATCH); tile++) {
        tf_open_tile(tile);
        if (tf_tile_length == 0u) break;
        tf_load_tile();
        tf_sync();
        TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
            if (tf_has(i)) atomicAdd(tf_counts[tf_digit(tf_held[i])], 1u);
        }
        tf_sync();
        count = tf_counts[tf_lane];
        tf_tile_counts[tile * 256u + tf_lane] = count;
    }
    tf_batch_counts[tf_lane * tf_batches + tf_tile / uint(TF_BATCH)] = count;
}
