layout(std430) readonly buffer Sums {
    vec4 sums[];
};

vec4 pixel(ivec2 p) {
    return sums[p.y * tf_size().x + p.x];
}
