// Rows of samples in a buffer, with no padding. An invocation takes a bundle: the fewest pixels that
// fill whole words.
uniform uint first_row;
uniform uint pixel_count;

const int per_word = 32 / SAMPLE_BITS;

uint own_bundle() {
    return gl_WorkGroupID.x * 256u + gl_LocalInvocationIndex;
}

// Pixels are counted through the rows.
ivec2 place_of(uint pixel) {
    uint width = uint(image_size().x);
    return ivec2(pixel % width, first_row + pixel / width);
}
