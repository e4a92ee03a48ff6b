// Stores each value of a list in the pixel that is nearest to its place.
layout(std430) readonly buffer Points {
    float points[][3];
};

void each(uint index) {
    image_store(ivec2(floor(vec2(points[index][0], points[index][1]) + 0.5)), vec4(points[index][2]));
}
