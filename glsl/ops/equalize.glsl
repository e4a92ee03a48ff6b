layout(std430) readonly buffer Curves {
    float curves[];
};

vec4 color(vec4 c) {
    return vec4(curves[level_of(c)] / float(WHITE));
}
