// One step of the Gray-Scott model. Red holds the food, and green the chemical that eats it.
uniform float feed = 0.037;
uniform float kill = 0.06;

// Where to add the chemical, from 0, 0 at the top left to 1, 1.
uniform vec2 brush = vec2(-1.0);

vec2 at(ivec2 p, int dx, int dy) {
    return tf_previous(p + ivec2(dx, dy)).rg;
}

vec4 pixel(ivec2 p) {
    // Before the first frame all is zero, blue too. Start with food, and a lattice of drops.
    if (tf_previous(p).b == 0.0) {
        bool is_drop = distance(vec2((p + p.yx / 128 * 37) % 128), vec2(64.0)) < 6.0;
        return vec4(1.0, float(is_drop), 1.0, 1.0);
    }

    vec2 here = at(p, 0, 0);
    vec2 sides = at(p, -1, 0) + at(p, 1, 0) + at(p, 0, -1) + at(p, 0, 1);
    vec2 corners = at(p, -1, -1) + at(p, 1, -1) + at(p, -1, 1) + at(p, 1, 1);
    vec2 diffusion = vec2(1.0, 0.5) * (0.2 * sides + 0.05 * corners - here);
    float eaten = here.r * here.g * here.g;
    vec2 next = here + diffusion + vec2(feed * (1.0 - here.r) - eaten, eaten - (feed + kill) * here.g);

    if (distance(vec2(p), brush * vec2(tf_size())) < 8.0) next = vec2(0.5);
    return vec4(clamp(next, 0.0, 1.0), 1.0, 1.0);
}
