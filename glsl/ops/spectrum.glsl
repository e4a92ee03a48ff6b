// Moves the zero frequency to the centre, and scales so that a white image has 1 there.
vec4 pixel(ivec2 p) {
    ivec2 size = tf_size();
    float magnitude = length(tf_load(p - size / 2).xy);
    return vec4(vec3(log(1.0 + magnitude) / log(1.0 + float(size.x) * float(size.y))), 1.0);
}
