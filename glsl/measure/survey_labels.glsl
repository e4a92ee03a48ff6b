// Collects the labels in use. Once they are ranked, it gives each record its label and an origin.
void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    uint label = label_at(p);
    // The last pixel of a region is one of those that are left.
    if (label == 0u || label == label_at(p + ivec2(1, 0)) || label == label_at(p + ivec2(0, 1))) return;
#if RANKED
    uint region = rank_of(label) - first_region;
    if (region >= region_count) return;
    atomicMax(records[region * RECORD + MAXIMA_AT + ORIGIN], uint(p.y << 16 | p.x));
    records[region * RECORD + MAXIMA_AT + LABEL] = label;
#else
    insert(label);
#endif
}
