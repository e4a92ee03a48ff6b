// Calls a pass that returns one pixel. Beyond its components, a texture reads as (0, 0, 0, 1).
void tf_interpolate(vec2 uv) {
    tf_start(ivec2(tf_frag_coord.xy));
}

void main() {
    bvec4 tf_is_stored = lessThan(ivec4(0, 1, 2, 3), ivec4(TF_COMPONENTS));
    tf_frag_data[0] = mix(vec4(0.0, 0.0, 0.0, 1.0), hook(), tf_is_stored);
}
