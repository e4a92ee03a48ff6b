// Writes to one window of the results. A kernel that scatters runs once for each window.
layout(std430) writeonly buffer tf_Results {
    TF_ITEM tf_results[];
};

// The index of the window's first item, and how many it has room for.
uniform uvec2 tf_room;

void tf_put(uint index, TF_ITEM item) {
    if (index - tf_room.x < tf_room.y) tf_results[index - tf_room.x] = item;
}
