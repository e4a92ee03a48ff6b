vec4 color(vec4 c) {
    uint square = imageLoad(squares, tf_position).x;
    return vec4(square < uint(NO_ZERO) ? sqrt(float(square)) : length(tf_position + vec2(0.0, 1.0)));
}
