// Stands in for an image that was not given.
uniform float level;

vec4 pixel(ivec2 p) {
    return vec4(level);
}
