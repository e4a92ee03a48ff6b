// Blends the curves of the four cells whose centres lie around the pixel.
layout(std430) readonly buffer Curves {
    float curves[];
};

uniform vec2 cells_a_pixel;
uniform int cells;

vec4 color(vec4 c) {
    vec2 place = vec2(tf_position) * cells_a_pixel - 0.5;
    vec2 weight = fract(place);
    ivec4 near = clamp(ivec2(floor(place)).xyxy + ivec4(0, 0, 1, 1), 0, cells - 1);
    ivec4 at = (WHITE + 1) * (near.yyww * cells + near.xzxz) + int(level_of(c));
    vec2 rows = mix(vec2(curves[at.x], curves[at.z]), vec2(curves[at.y], curves[at.w]), weight.x);
    return vec4(roundEven(mix(rows.x, rows.y, weight.y)) / float(WHITE));
}
