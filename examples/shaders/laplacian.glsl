// The 5x5 Laplacian in five samples. A sample on the corner between four pixels is their mean.
vec4 pixel(ivec2 p) {
    vec2 texel = 1.0 / vec2(tf_size());
    vec2 uv = (vec2(p) + 0.5) * texel;
    vec4 centre = tf_load(p);
    vec4 corners = tf_sample(uv + vec2(-1.5, -1.5) * texel) + tf_sample(uv + vec2(1.5, -1.5) * texel)
        + tf_sample(uv + vec2(-1.5, 1.5) * texel) + tf_sample(uv + vec2(1.5, 1.5) * texel);
    return vec4(8.0 * centre.rgb - 2.0 * corners.rgb, centre.a);
}
