vec2 place(ivec2 p) {
    vec2 given = map_load(p).BANDS;
    // Maps mark an unknown place as not finite.
    if (!all(is_finite(given.xyxy))) return vec2(-2.0);
    return bool(RELATIVE) ? vec2(p) + given : given;
}
