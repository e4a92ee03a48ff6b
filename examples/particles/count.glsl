// Counts the particles in each pixel of a square picture that spans -1 to 1.
layout(std430) readonly buffer Particles {
    vec4 particles[];
};

layout(std430) buffer Counts {
    uint counts[];
};

uniform int side;

void each(uint i) {
    ivec2 p = ivec2(floor((particles[i].xy * 0.5 + 0.5) * float(side)));
    if (p == clamp(p, 0, side - 1)) atomicAdd(counts[p.y * side + p.x], 1u);
}
