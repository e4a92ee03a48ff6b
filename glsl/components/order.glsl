// Numbers the trees of a forest from 1, in the order of their first pixels, in three steps.
// At each root, `firsts` starts as zero and comes to hold the first pixel's index, inverted.
const int FIND_FIRSTS = 0;
const int MARK_FIRSTS = 1;
const int PAINT = 2;
uniform int step_now;

// Call it for the first pixel of any part of a tree. Only the last step gives the label.
uint label_of(uint root, ivec2 p) {
    uint index = uint(p.y) * uint(labels_size().x) + uint(p.x);
    uint first = ~imageLoad(firsts, texel_of(root)).x;
    if (step_now == PAINT) return rank_of(first) + 1u;
    if (step_now == FIND_FIRSTS && index < first) imageAtomicMax(firsts, texel_of(root), ~index);
    if (step_now == MARK_FIRSTS && index == first) insert(index);
    return 0u;
}
