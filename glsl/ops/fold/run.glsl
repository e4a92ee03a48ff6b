// `count` pixels of a row or a column, for every `stride`th place from `start`.
uniform ivec2 along;
uniform int start;
uniform int stride;
uniform int count;

vec4 pixel(ivec2 p) {
    ivec2 first = p + along * (p * (stride - 1) + start);
    vec4 so_far = tf_load(first);
    for (int i = 1; i < count; i++) {
        so_far = join(so_far, tf_load(first + i * along));
    }
    return finish(so_far);
}
