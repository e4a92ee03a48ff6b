// What the squares of distance in the picture and in colour add to a weight's power of two.
uniform float by_place;
uniform float by_colour;

vec4 pixel(ivec2 p) {
    vec4 centre = tf_load(p);
    // Sums of differences, and row by row, since both round less.
    vec4 sum = vec4(0.0), weights = vec4(0.0);
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        int half_width = int(sqrt(float(RADIUS * RADIUS - dy * dy) + 0.5));
        vec4 row = vec4(0.0), row_weights = vec4(0.0);
        for (int dx = -half_width; dx <= half_width; dx++) {
            vec4 change = tf_load(p + ivec2(dx, dy)) - centre;
            vec4 apart = bool(JOINT) ? vec4(abs(change.r) + abs(change.g) + abs(change.b)) : change;
            vec4 weight = exp2(by_place * float(dx * dx + dy * dy) + by_colour * apart * apart);
            row += weight * change;
            row_weights += weight;
        }
        sum += row;
        weights += row_weights;
    }
    return TF_KEEP_ALPHA(centre + sum / weights, centre);
}
