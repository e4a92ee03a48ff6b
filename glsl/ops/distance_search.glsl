// Along each line, finds the place that has the least sum of its own cost and its squared distance.
// Those places come in the order of the pixels, so a pixel need search only between the answers of
// two others. Each dispatch does the pixels `stride` apart that the ones before it left out.
uniform int stride;

ivec2 pixel_at(int line, int along) {
    return bool(DOWN) ? ivec2(line, along) : ivec2(along, line);
}

uint cost_at(ivec2 p) {
#if DOWN
    return image_load(p).r > 0.0 ? uint(NO_ZERO) : 0u;
#else
    return imageLoad(costs, p).x;
#endif
}

// Goes from `from` to `to`, until the distance alone is more than the best sum.
void search(int line, int home, int from, int to, int direction, inout uint best, inout int place) {
    for (int at = from; at != to; at += direction) {
        uint square = uint((at - home) * (at - home));
        if (square >= best) return;
        uint sum = square + cost_at(pixel_at(line, at));
        if (sum < best) {
            best = sum;
            place = at;
        }
    }
}

void main() {
    // Neighbouring lines have searches of like length, so they share a warp.
    int line = int(gl_GlobalInvocationID.x);
    int home = int(gl_GlobalInvocationID.y + 1u) * stride - 1;
    ivec2 size = bool(DOWN) ? imageSize(places) : imageSize(places).yx;
    int span = BRANCHES * stride;
    if (line >= size.x || home >= size.y || (home + 1) % span == 0) return;

    int before = home / span * span - 1;
    int first = before < 0 ? 0 : int(imageLoad(places, pixel_at(line, before)).x);
    int after = before + span;
    int last = after >= size.y ? size.y - 1 : int(imageLoad(places, pixel_at(line, after)).x);

    uint best = ~0u;
    int start = clamp(home, first, last);
    int place = start;
    search(line, home, start, last + 1, 1, best, place);
    search(line, home, start - 1, first - 1, -1, best, place);
    imageStore(places, pixel_at(line, home), uvec4(place));
    imageStore(squares, pixel_at(line, home), uvec4(best));
}
