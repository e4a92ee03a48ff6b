// How many labels are in use: without those that are too large, and with them.
layout(std430) writeonly buffer Counts {
    uint counts[2];
};

void each(uint index) {
    counts[index] = rank_of(uint(MOST_LABEL + 1) + index);
}
