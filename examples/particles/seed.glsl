// Puts the particles on two straight arms, in nearly circular orbits. The arms wind up with time.
layout(std430) writeonly buffer Particles {
    vec4 particles[];  // position, then velocity
};

// From 0 to 1.
float random(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint bits = (state ^ state >> 16) * 2246822519u;
    bits = (bits ^ bits >> 13) * 3266489917u;
    return float(bits >> 8) / 16777216.0;
}

void each(uint i) {
    uint state = i * 2654435769u;
    float radius = 0.02 + 0.85 * random(state);
    float spread = random(state) + random(state) + random(state) - 1.5;
    float angle = 3.14159265 * float(i & 1u) + spread * abs(spread) * 1.4;
    vec2 outward = vec2(cos(angle), sin(angle));
    float speed = radius * inversesqrt(radius * radius + 0.04) * (0.96 + 0.08 * random(state));
    particles[i] = vec4(radius * outward, speed * vec2(-outward.y, outward.x));
}
