// The pixels at these offsets, each mirrored into all four quadrants.
layout(std430) readonly buffer Offsets {
    ivec2 offsets[];
};

uniform int count;

vec4 pixel(ivec2 p) {
    vec4 so_far = nothing();
    for (int i = 0; i < count; i++) {
        ivec2 offset = offsets[i];
        ivec2 mirrored = ivec2(-offset.x, offset.y);
        so_far = join(so_far, join(tf_load(p + offset), tf_load(p - offset)));
        so_far = join(so_far, join(tf_load(p + mirrored), tf_load(p - mirrored)));
    }
    return so_far;
}
