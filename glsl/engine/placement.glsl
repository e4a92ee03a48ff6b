// The image's size, and where its top left pixel lies in the memory that holds a part of it.
uniform ivec4 placement;

ivec2 size() {
    return placement.xy;
}

// The column and the row at which memory holds a pixel.
ivec2 held_at(ivec2 p) {
    return placement.zw + ivec2(p.x, ROW_STEP * p.y);
}
