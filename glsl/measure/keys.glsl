// What the regions are sorted by, and what is sorted with it.
layout(std430) writeonly buffer Keys {
    uint first_pixels[];
};

layout(std430) writeonly buffer Order {
    uint order[];
};

void each(uint region) {
    first_pixels[region] = ~records[region * RECORD + MAXIMA_AT + FIRST_PIXEL];
    order[region] = region;
}
