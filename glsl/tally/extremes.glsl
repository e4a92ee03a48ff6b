// What range.glsl found.
layout(std430) readonly buffer Extremes {
    uint inverted_least;
    uint greatest;
};

vec2 extremes() {
    uvec2 keys = uvec2(~inverted_least, greatest);
    return keys.x <= keys.y ? float_of(keys.xyxy).xy : vec2(0.0);
}
