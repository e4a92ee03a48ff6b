vec4 color(vec4 c) {
    vec3 curve = tf_power((c.rgb + 0.055) / 1.055, 2.4);
    return vec4(mix(curve, c.rgb / 12.92, lessThanEqual(c.rgb, vec3(0.04045))), c.a);
}
