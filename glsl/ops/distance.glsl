vec4 color(vec4 c) {
    uint square = imageLoad(squares, tf_position).x;
    if (square < uint(NO_ZERO)) return vec4(sqrt(float(square)));
    // What SciPy gives for an image with no zero.
    return vec4(length(vec2(tf_position) + vec2(0.0, 1.0)));
}
