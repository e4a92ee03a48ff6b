// Crowded pixels go from blue to white.
layout(std430) readonly buffer Counts {
    uint counts[];
};

uniform float exposure;

void each(uint i) {
    int side = picture_size().x;
    vec3 light = float(counts[i]) * exposure * vec3(0.12, 0.2, 0.45);
    picture_store(ivec2(int(i) % side, int(i) / side), vec4(1.0 - exp(-light), 1.0));
}
