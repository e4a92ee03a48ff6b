// The pixel itself, and the four that lie an arm's length from it.
uniform ivec2 arms;

vec4 pixel(ivec2 p) {
    vec4 across = join(tf_load(p - ivec2(arms.x, 0)), tf_load(p + ivec2(arms.x, 0)));
    vec4 down = join(tf_load(p - ivec2(0, arms.y)), tf_load(p + ivec2(0, arms.y)));
    return join(tf_load(p), join(across, down));
}
