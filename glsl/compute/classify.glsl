// Asks a user's `queue` about one item.
layout(std430) writeonly buffer tf_Numbers {
    uint tf_numbers[];
};

uniform uint tf_last_queue;

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    if (!tf_has(0)) return;
    uint at = tf_index_in_window(0);
    tf_numbers[at] = min(uint(queue(TF_FROM_BITS(tf_items[at]))), tf_last_queue);
}
