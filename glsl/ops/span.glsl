// Data as grey, from black at its least to white at its greatest.
vec4 color(vec4 c) {
    vec2 range = extremes();
    return (c - range.x) / max(range.y - range.x, LEAST_SPAN);
}
