vec4 color(vec4 c) {
    return vec4(vec3(tf_luma(c.rgb)), c.a);
}
