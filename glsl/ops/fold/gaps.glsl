// Adds to the result of the crosses the pixels of a disk that they miss.
layout(std430) readonly buffer Gaps {
    // In one quadrant.
    ivec2 gaps[];
};

uniform int count;

vec4 pixel(ivec2 p) {
    vec4 c = chained_load(p);
    for (int i = 0; i < count; i++) {
        ivec2 gap = gaps[i], mirrored = ivec2(-gap.x, gap.y);
        c = join(c, join(tf_load(p + gap), tf_load(p - gap)));
        c = join(c, join(tf_load(p + mirrored), tf_load(p - mirrored)));
    }
    return c;
}
