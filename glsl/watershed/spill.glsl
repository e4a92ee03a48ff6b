// One round of Boruvka's method: each basin without a centre joins the one beyond its highest pass.
// Only those choose, and each chooses one, so two centres never meet.
const int FIND_PASSES = 0;
const int CHOOSE_OUTLETS = 1;
const int JOIN = 2;
uniform int step_now;
uniform int round_now;

// The workgroups of each round after the first. They stay zero once nothing is left to join.
layout(std430) writeonly buffer Launches {
    uvec4 launches[];
};

void join(ivec2 p) {
    uint outlet = imageLoad(outlets, p).x;
    if (outlet == 0u) return;
    unite(node_at(p), outlet);
    imageStore(passes, p, uvec4(0u));
    imageStore(outlets, p, uvec4(0u));
    launches[round_now] = uvec4(gl_NumWorkGroups, 0u);
}

void survey(ivec2 p) {
    uint root = root_of(node_at(p));
    if (root >= TOP_BIT) return;
    for (int side = 0; side < 8; side++) {
        ivec2 other = p + AROUND[side];
        uint height = min(height_at(p), height_at(other));
        if (height == 0u || root_of(node_at(other)) == root) continue;
        // A corner is crossed only where nothing else leads out.
        uint pass = side < 4 ? height + 1u : 1u;
        if (step_now == FIND_PASSES) {
            imageAtomicMax(passes, texel_of(root), pass);
        } else if (pass == imageLoad(passes, texel_of(root)).x) {
            imageAtomicMax(outlets, texel_of(root), node_at(other));
        }
    }
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (height_at(p) == 0u) return;
    if (step_now == JOIN) {
        join(p);
    } else {
        survey(p);
    }
}
