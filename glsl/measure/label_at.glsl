// Outside the image it is 0, and all that are too large are one more than the largest.
uint label_at(ivec2 p) {
    ivec2 inside = clamp(p, ivec2(0), labels_size() - 1);
    float label = round(labels_load(inside).x * float(WHITE));
    return inside == p && label > 0.0 ? uint(min(label, float(MOST_LABEL + 1))) : 0u;
}
