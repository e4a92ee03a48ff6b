// Each rectangle is its first pixel and the one past its last.
layout(std140) uniform Rects {
    ivec4 rects[MOST_RECTS];
};

uniform int count;

vec4 color(vec4 changed) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        bvec4 beyond = greaterThanEqual(tf_position.xyxy, rects[i]);
        inside = inside || beyond == bvec4(true, true, false, false);
    }
    return inside ? changed : original;
}
