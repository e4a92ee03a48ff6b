// What mpv gives every pass, and what the names of its textures are made of.
uniform int frame;
uniform vec2 input_size;
uniform vec2 target_size;
uniform vec2 tex_offset;
float random;

#define LUT_POS(x, size) mix(0.5 / (size), 1.0 - 0.5 / (size), (x))

uniform vec2 tf_result_size;
ivec2 tf_result_pixel;

void tf_start(ivec2 p) {
    tf_result_pixel = p;
    // Steps of the golden ratio, which never settle into a pattern.
    random = float((uint(frame + 1) * 0x9e3779b9u) >> 8) / 16777216.0;
}

vec2 tf_result_place(vec2 p) {
    return (p + 0.5) / tf_result_size;
}

// Networks read at whole offsets that are known when they are compiled. Those need no filter.
vec4 tf_read_near(sampler2D image, bool is_aligned, vec2 place, vec2 offset) {
    if (is_aligned && offset == floor(offset)) {
        ivec2 last = ivec2(tf_result_size) - 1;
        return texelFetch(image, clamp(tf_result_pixel + ivec2(offset), ivec2(0), last), 0);
    }
    return textureLod(image, place, 0.0);
}
