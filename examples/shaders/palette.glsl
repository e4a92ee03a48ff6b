// Colours by the green channel: from night blue through teal to sand.
vec4 color(vec4 c) {
    vec3 low = mix(vec3(0.03, 0.05, 0.14), vec3(0.05, 0.55, 0.6), smoothstep(0.0, 0.18, c.g));
    return vec4(mix(low, vec3(1.0, 0.88, 0.62), smoothstep(0.18, 0.36, c.g)), 1.0);
}
