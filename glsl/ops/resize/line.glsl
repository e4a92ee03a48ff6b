// One column for each pixel of the output's line: its first tap, its number of taps, and then
// their weights. So neighbours read neighbouring words.
layout(std430) readonly buffer Taps {
    float taps[];
};

uniform int columns;
uniform ivec2 along;

vec4 pixel(ivec2 p) {
    int column = p.x * along.x + p.y * along.y;
    ivec2 first = p + along * (int(taps[column]) - column);
    int count = int(taps[columns + column]);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; i++) {
        sum += taps[(i + 2) * columns + column] * tf_load(first + i * along);
    }
    return sum;
}
