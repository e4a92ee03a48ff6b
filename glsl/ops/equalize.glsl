layout(std430) readonly buffer Curves {
    float curves[];
};

vec4 color(vec4 c) {
    return vec4(curves[int(c.r * 255.0 + 0.5)] / 255.0);
}
