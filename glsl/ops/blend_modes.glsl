vec3 screen(vec3 b, vec3 s) {
    return b + s - b * s;
}

vec3 hard_light(vec3 b, vec3 s) {
    return mix(screen(b, 2.0 * s - 1.0), 2.0 * b * s, lessThanEqual(s, vec3(0.5)));
}

// What the mode makes of the base's colour `b` and the colour `s` on top of it.
vec3 blend(vec3 b, vec3 s) {
#if NORMAL
    return s;
#elif MULTIPLY
    return b * s;
#elif SCREEN
    return screen(b, s);
#elif OVERLAY
    return hard_light(s, b);
#elif DARKEN
    return min(b, s);
#elif LIGHTEN
    return max(b, s);
#elif COLOR_DODGE
    return clamp(b / max(1.0 - s, 1e-20), 0.0, 1.0);
#elif COLOR_BURN
    return 1.0 - clamp((1.0 - b) / max(s, 1e-20), 0.0, 1.0);
#elif HARD_LIGHT
    return hard_light(b, s);
#elif SOFT_LIGHT
    vec3 cubic = ((16.0 * b - 12.0) * b + 4.0) * b;
    vec3 lifted = mix(sqrt(max(b, 0.0)), cubic, lessThanEqual(b, vec3(0.25)));
    return b + (2.0 * s - 1.0) * mix(lifted - b, b * (1.0 - b), lessThanEqual(s, vec3(0.5)));
#elif DIFFERENCE
    return abs(b - s);
#elif EXCLUSION
    return b + s - 2.0 * b * s;
#elif ADD
    return b + s;
#elif SUBTRACT
    return b - s;
#elif DIVIDE
    return b / mix(s, vec3(1e-6), lessThan(abs(s), vec3(1e-6)));
#endif
}
