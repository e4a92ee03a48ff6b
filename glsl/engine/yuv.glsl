// A band of 8-bit YUV rows in a buffer, through `color`, to an image. A pixel takes the chroma
// sample that covers it, as in OpenCV.
layout(std430) readonly buffer Samples {
    uint words[];
};

uniform uint first_row;
uniform uint row_count;

// Where Y, U and V lie, in bytes: the first, the next in a row, and the one below.
uniform uvec3 start;
uniform uvec3 advance;
uniform uvec3 stride;
// How many of the image's rows a row of each serves.
uniform uvec3 row_span;

uniform vec3 zero_levels;
uniform mat3 to_rgb;

float byte_at(uint place) {
    return float(bitfieldExtract(words[place >> 2], int(place & 3u) * 8, 8));
}

void main() {
    uvec2 p = gl_GlobalInvocationID.xy;
    if (p.x >= uint(image_size().x) || p.y >= row_count) return;

    uvec3 place = start + advance * (p.xxx >> uvec3(0, 1, 1)) + stride * (p.yyy >> (row_span - 1u));
    vec3 yuv = vec3(byte_at(place.x), byte_at(place.y), byte_at(place.z));
    vec3 rgb = clamp(to_rgb * (yuv - zero_levels), 0.0, 1.0);
    image_store(ivec2(p.x, first_row + p.y), color(vec4(rgb, 1.0)));
}
