vec4 color(vec4 c) {
    uint bits = imageLoad(mask, tf_position >> ivec2(3, 2)).x;
    return vec4((bits & bit_of(tf_position)) != 0u);
}
