// Union-find without locks. Only a root is ever linked, and only beneath a node of lower rank, so
// no order of events makes a cycle.

// Shuffles the nodes, which keeps the trees shallow whatever the picture. Those with the top bit
// rank below all others, of which ANCHOR is the lowest.
uint rank(uint node) {
    uint mixed = node * 0x9e3779b9u & ~TOP_BIT;
    return (mixed ^ mixed >> 15) * 0x85ebca6bu & ~TOP_BIT | ~node & TOP_BIT;
}

// It shortens the path as it goes. Those stores may race, since any ancestor will do as a parent.
uint root_of(uint node) {
    uint parent = imageLoad(parents, texel_of(node)).x;
    while (parent != node && parent != ANCHOR) {
        uint grandparent = imageLoad(parents, texel_of(parent)).x;
        if (grandparent != parent) imageStore(parents, texel_of(node), uvec4(grandparent));
        node = parent;
        parent = grandparent;
    }
    return parent;
}

void unite(uint one, uint other) {
    uvec2 pair = uvec2(root_of(one), root_of(other));
    while (pair.x != pair.y) {
        if (rank(pair.x) < rank(pair.y)) pair = pair.yx;
        uint parent = imageAtomicCompSwap(parents, texel_of(pair.x), pair.x, pair.y);
        pair.x = parent == pair.x ? pair.y : parent;
    }
}
