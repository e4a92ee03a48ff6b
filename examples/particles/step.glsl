// One leapfrog step, in place, in the field of a galaxy: the potential is log(r² + 0.04) / 2.
layout(std430) buffer Particles {
    vec4 particles[];
};

uniform float seconds;

void each(uint i) {
    vec2 position = particles[i].xy, velocity = particles[i].zw;
    position += 0.5 * seconds * velocity;
    velocity -= seconds * position / (dot(position, position) + 0.04);
    particles[i] = vec4(position + 0.5 * seconds * velocity, velocity);
}
