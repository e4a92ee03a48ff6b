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
    // Ties are common, so every kernel must round alike.
    precise vec2 rows = vec2(curves[at.x], curves[at.z]) * (1.0 - weight.x) + vec2(curves[at.y], curves[at.w]) * weight.x;
    precise float level = rows.x * (1.0 - weight.y) + rows.y * weight.y;
    return vec4(roundEven(level) / float(WHITE));
}
