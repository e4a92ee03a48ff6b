vec2 place(ivec2 p) {
    vec2 given = bool(IS_GREY_AND_ALPHA) ? map_load(p).ra : map_load(p).xy;
    // Maps mark an unknown place as not finite.
    return mix(vec2(-2.0), bool(RELATIVE) ? vec2(p) + given : given, bvec2(all(is_finite(given.xyxy))));
}
