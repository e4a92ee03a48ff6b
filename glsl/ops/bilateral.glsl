// What the squares of distance in the picture and in colour add to a weight's power of two.
uniform float by_place;
uniform float by_colour;

vec4 pixel(ivec2 p) {
    vec4 centre = tf_load(p);
    // Sums of differences, and row by row, since both round less. The weights add up in `a`.
    vec4 sum = vec4(0.0);
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        int half_width = int(sqrt(float(RADIUS * RADIUS - dy * dy) + 0.5));
        vec4 row = vec4(0.0);
        for (int dx = -half_width; dx <= half_width; dx++) {
            vec3 change = tf_load(p + ivec2(dx, dy)).rgb - centre.rgb;
            float apart = bool(GREY) ? change.r : abs(change.r) + abs(change.g) + abs(change.b);
            float weight = exp2(by_place * float(dx * dx + dy * dy) + by_colour * apart * apart);
            row += weight * vec4(change, 1.0);
        }
        sum += row;
    }
    return vec4(centre.rgb + sum.rgb / sum.a, centre.a);
}
