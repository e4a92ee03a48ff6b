// The start of every algorithm on an array. A workgroup takes a tile of 256 * TF_RUN items from
// the window of the array that is bound. Users' GLSL may follow, so all names start with `tf_`.
layout(std430) readonly buffer tf_Items {
    TF_ITEM tf_items[];
};

layout(std430) readonly buffer tf_Count {
    uint tf_count;
};

// The index of the window's first item, and how many it has room for.
uniform uvec2 tf_bound;
// Whether the array ends at `tf_count`, which an earlier kernel wrote.
uniform bool tf_is_counted;

const uint tf_tile_size = uint(256 * TF_RUN);

// This invocation, from 0 to 255. Each subgroup has a range of lanes, whatever its size.
#if TF_SUBGROUPS
#define tf_lane (gl_SubgroupID * (256u / gl_NumSubgroups) + gl_SubgroupInvocationID)
#else
#define tf_lane gl_LocalInvocationIndex
#endif

// The open tile: its number in the array, where it starts in the window, and how many items it has.
uint tf_tile;
uint tf_tile_start;
uint tf_tile_length;

void tf_open_tile(uint number_in_window) {
    tf_tile = tf_bound.x / tf_tile_size + number_in_window;
    tf_tile_start = number_in_window * tf_tile_size;
    uint end = tf_bound.y;
    if (tf_is_counted) end = min(end, max(tf_count, tf_bound.x) - tf_bound.x);
    tf_tile_length = min(max(end, tf_tile_start) - tf_tile_start, tf_tile_size);
}

// The place in a tile of a lane's item `i`, when neighbours take neighbours, as memory likes.
uint tf_striped(int i) {
    return uint(i * 256) + tf_lane;
}

// The same when each lane takes a run, as work in order needs.
uint tf_blocked(int i) {
    return tf_lane * uint(TF_RUN) + uint(i);
}

// Whether the tile has an item at this lane's striped place `i`.
bool tf_has(int i) {
    return tf_striped(i) < tf_tile_length;
}

// Always inside the window, so that loads need no branch and are all in flight together.
uint tf_index_in_window(int i) {
    return min(tf_tile_start + tf_striped(i), max(tf_bound.y, 1u) - 1u);
}

TF_ITEM tf_held[TF_RUN];

void tf_load_tile() {
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        tf_held[i] = tf_items[tf_index_in_window(i)];
    }
}
