// Cubic B-splines join the pixels of a row or a column to samples that lie `spacing` apart. The first
// pixel is at the sample of number `margin`.
uniform ivec2 along;
uniform int spacing;
uniform int margin;

// For a pixel this far past a sample: the weights of the one before, that one, and the next two.
vec4 weights(int phase) {
    float t = float(phase) / float(spacing);
    vec2 near = vec2(t, 1.0 - t);
    vec2 cube = near * near * near;
    vec2 inner = 3.0 * cube - 6.0 * near * near + 4.0;
    return vec4(cube.y, inner, cube.x) / 6.0;
}

vec4 pixel(ivec2 p) {
    int place = p.x * along.x + p.y * along.y;
    ivec2 start = p - along * place;
    vec4 sum = vec4(0.0);
#if REDUCES
    for (int phase = 0; phase < spacing; phase++) {
        vec4 weight = weights(phase) / float(spacing);
        TF_UNROLL for (int i = 0; i < 4; i++) {
            sum += weight[i] * tf_load(start + along * ((place - margin + 1 - i) * spacing + phase));
        }
    }
#else
    int before = int((float(place) + 0.5) / float(spacing));
    vec4 weight = weights(place - before * spacing);
    TF_UNROLL for (int i = 0; i < 4; i++) {
        sum += weight[i] * tf_load(start + along * (before + margin - 1 + i));
    }
#endif
    return sum;
}
