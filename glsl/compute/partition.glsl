// Moves a tile's items to where their digits belong. They are put in order in shared memory
// first, so that neighbouring lanes write neighbouring words. The file that follows orders them.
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

// For each digit, what to add to a place in the ordered tile to get an index in the results.
shared uint tf_offsets[256];

// Fills this lane's offset, and gives the place of its digit's first item in the ordered tile.
// It waits for the workgroup.
uint tf_find_offsets() {
    uint at = gl_WorkGroupID.x * 256u + tf_lane, total;
    uint earlier = tf_tile % uint(TF_BATCH) == 0u ? 0u : tf_tile_counts[at - 256u];
    uint count = tf_tile_counts[at] - earlier;
    uint start = tf_batch_starts[tf_lane * tf_batches + tf_tile / uint(TF_BATCH)] + earlier;
    uint place = tf_sum_before(count, total);
    tf_offsets[tf_lane] = start - place;
    return place;
}

#if TF_PAYLOAD_WORDS > 0
void tf_put_payload(uint index, uvec2 words) {
    if (index - tf_room.x < tf_room.y) tf_moved_payload[index - tf_room.x] = TF_PAYLOAD(words);
}
#endif

void tf_move_tile();

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    if (tf_tile_length > 0u) tf_move_tile();
}
