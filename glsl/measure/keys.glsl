// What the regions are sorted by, and what is sorted with it.
layout(std430) readonly buffer Records {
    uint records[];
};

layout(std430) writeonly buffer Keys {
    uint first_pixels[];
};

layout(std430) writeonly buffer Order {
    uint order[];
};

void each(uint region) {
    first_pixels[region] = ~records[region * uint(RECORD_WORDS) + uint(3 * SUMS)];
    order[region] = region;
}
