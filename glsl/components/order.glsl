// Numbers the trees of a forest from 1, in the order of their first pixels, in three steps.
// At each root, `firsts` starts as zero and comes to hold the first pixel's index, inverted.
const int FIND_FIRSTS = 0;
const int MARK_FIRSTS = 1;
const int NUMBER = 2;
uniform int step_now;

uniform uint width;

// Call it in each step for each node, with the node's first pixel. The last step fills `labels`.
void label_node(uint node, ivec2 p) {
    ivec2 root = texel_of(root_of(node));
    uint index = uint(p.y) * width + uint(p.x);
    uint first = ~imageLoad(firsts, root).x;
    if (step_now == FIND_FIRSTS && index < first) imageAtomicMax(firsts, root, ~index);
    if (step_now == MARK_FIRSTS && index == first) insert(index);
    if (step_now == NUMBER) imageStore(labels, texel_of(node), uvec4(rank_of(first) + 1u));
}
