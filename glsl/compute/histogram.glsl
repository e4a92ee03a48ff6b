// Counts the items of a batch of tiles by bin. Only comparisons decide, so it is exact.
layout(std430) readonly buffer Edges {
    // The least value of each bin, and then the greatest of the last.
    TF_ITEM edges[];
};

layout(std430) buffer Counts {
    uint counts[];
};

uniform uint bins;

// The first bins are counted here, where contention costs far less.
const uint local_bins = 4096u;
shared uint local_counts[local_bins];

void count(TF_ITEM item) {
    if (!(item >= edges[0] && item <= edges[bins])) return;
    uint bin = 0u;
    for (uint stride = 1u << findMSB(bins); stride > 0u; stride /= 2u) {
        uint later = min(bin + stride, bins - 1u);
        if (edges[later] <= item) bin = later;
    }
    if (bin < local_bins) atomicAdd(local_counts[bin], 1u);
    else atomicAdd(counts[bin], 1u);
}

void main() {
    for (uint bin = tf_lane; bin < min(bins, local_bins); bin += 256u) local_counts[bin] = 0u;
    tf_sync();
    for (uint tile = 0u; tile < uint(TF_BATCH); tile++) {
        tf_open_tile(gl_WorkGroupID.x * uint(TF_BATCH) + tile);
        for (uint at = tf_lane; at < tf_tile_length; at += 256u) count(tf_items[tf_tile_start + at]);
    }
    tf_sync();
    for (uint bin = tf_lane; bin < min(bins, local_bins); bin += 256u) {
        if (local_counts[bin] > 0u) atomicAdd(counts[bin], local_counts[bin]);
    }
}
