// A pixel's height is its squared distance from the background. Each basin is a tree of pixels.
// The root of one that holds a centre has the top bit, and so stays the root.

// The four neighbours along the axes come first.
const ivec2 AROUND[8] = ivec2[](
    ivec2(0, -1), ivec2(-1, 0), ivec2(1, 0), ivec2(0, 1),
    ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1));

// Outside the image a load gives zero, as the background does.
uint height_at(ivec2 p) {
    return imageLoad(heights, p).x;
}

// Of two pixels of one height, the earlier counts as the higher.
bool tops(ivec2 one, ivec2 other) {
    uvec2 both = uvec2(height_at(one), height_at(other));
    return both.x != both.y ? both.x > both.y : node_at(one) < node_at(other);
}
