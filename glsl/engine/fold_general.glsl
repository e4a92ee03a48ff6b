// A stencil as a gather, for any radius. It adds in the order that the faster folds do.
uniform ivec2 stencil_radius;

vec4 pixel(ivec2 p) {
#if TF_BEGINS_AT_CENTRE
    State state = begin(tf_load(p));
#else
    State state = begin();
#endif
    for (int dy = -stencil_radius.y; dy <= stencil_radius.y; dy++) {
        for (int dx = -stencil_radius.x; dx <= stencil_radius.x; dx++) {
            add(state, tf_load(p + ivec2(dx, dy)), dx, dy);
        }
    }
    return end(state);
}
