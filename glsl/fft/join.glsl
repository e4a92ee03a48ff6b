// A plane of complex numbers to the first two channels of rows of an image.
layout(std430) readonly buffer Source {
    vec2 source[];
};

uniform uint source_start;
uniform uint first_row;

void each(uint index) {
    uint width = uint(image_size().x);
    ivec2 p = ivec2(index % width, first_row + index / width);
    image_store(p, vec4(source[source_start + index], 0.0, 1.0));
}
