vec4 color(vec4 c) {
    vec3 curve = 1.055 * tf_power(c.rgb, 1.0 / 2.4) - 0.055;
    return vec4(mix(curve, c.rgb * 12.92, lessThanEqual(c.rgb, vec3(0.0031308))), c.a);
}
