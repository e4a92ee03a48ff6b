// Marks the summits that have nothing higher within the spacing.
uniform int spacing;

bool is_peak(ivec2 p) {
    TF_UNROLL for (int side = 0; side < 8; side++) {
        if (tops(p + AROUND[side], p)) return false;
    }
    uint height = height_at(p);
    for (int y = -spacing; y <= spacing; y++) {
        for (int x = -spacing; x <= spacing; x++) {
            if (height_at(p + ivec2(x, y)) > height) return false;
        }
    }
    return true;
}

void main() {
    ivec2 p = ivec2(16u * tf_band.xy + gl_GlobalInvocationID.xy);
    imageStore(peaks, p, uvec4(height_at(p) != 0u && is_peak(p)));
}
