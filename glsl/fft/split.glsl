// Rows of an image to a plane of complex numbers.
layout(std430) writeonly buffer Target {
    vec2 target[];
};

uniform uint target_start;
uniform uint first_row;

// The channels of the real part and of the imaginary one. A negative one is zero.
uniform ivec2 channels;

void each(uint index) {
    uint width = uint(image_size().x);
    vec4 c = image_load(ivec2(index % width, first_row + index / width));
    vec2 z = vec2(c[max(channels.x, 0)], c[max(channels.y, 0)]);
    target[target_start + index] = mix(z, vec2(0.0), lessThan(channels, ivec2(0)));
}
