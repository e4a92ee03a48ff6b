// Links each pixel to its highest neighbour, and finds which of the peaks are centres.
uniform int spacing;

// Peaks that are nearer than the spacing are of one height, and the first of them is the centre.
bool is_centre(ivec2 p) {
    if (imageLoad(peaks, p).x == 0u) return false;
    for (int y = 1 - spacing; y <= 0; y++) {
        for (int x = 1 - spacing; x < (y < 0 ? spacing : 0); x++) {
            if (imageLoad(peaks, p + ivec2(x, y)).x != 0u) return false;
        }
    }
    return true;
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (height_at(p) == 0u) return;
    ivec2 highest = p;
    TF_UNROLL for (int side = 0; side < 4; side++) {
        if (tops(p + AROUND[side], highest)) highest = p + AROUND[side];
    }
    uint parent = node_at(highest) | (is_centre(p) ? TOP_BIT : 0u);
    imageStore(parents, p, uvec4(parent));
    imageStore(passes, p, uvec4(0u));
    imageStore(outlets, p, uvec4(0u));
}
