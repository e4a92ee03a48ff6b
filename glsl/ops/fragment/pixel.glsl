// A fragment shader as a gather.

// Whether it draws into a target of 8 bits, which clamps and rounds.
uniform bool tf_is_narrow = false;

vec4 pixel(ivec2 p) {
    ivec2 fragment = bool(TF_IS_TOP_DOWN) ? p : ivec2(p.x, tf_size().y - 1 - p.y);
#if TF_HAS_DERIVATIVES
    vec4 c = tf_shade_with_derivatives(fragment);
#else
    vec4 c = tf_shade(fragment);
#endif
    return tf_is_narrow ? tf_quantize(c, 255.0) / 255.0 : c;
}
