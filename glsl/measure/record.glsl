// A record for each region, which starts as zeros: SUMS integers of three words, and then maxima.
layout(std430) buffer Records {
    uint records[];
};

// The regions that have records in this dispatch.
uniform uint first_region;
uniform uint region_count;

const uint RECORD = uint(RECORD_WORDS);
const uint MAXIMA_AT = uint(3 * SUMS);

// The first two are inverted, to make maxima of them.
const uint FIRST_PIXEL = 0u;
const uint LEFT = 1u;
const uint RIGHT = 2u;
const uint BOTTOM = 3u;
const uint ORIGIN = 4u;
const uint LABEL = 5u;

// The pixels that a region has in one word of 8x4.
struct Piece {
    uint bits;
    uint region;
    // A place near the region, about which its moments are taken.
    ivec2 origin;
    uint label;
};
