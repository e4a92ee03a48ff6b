// The points as x, y and slope. The last is repeated to fill the table.
layout(std430) readonly buffer Knots {
    vec4 knots[];
};

// The x of the first point and of the last.
uniform vec2 ends;

float curve(float x) {
    x = clamp(x, ends.x, ends.y);
    int at = 0;
    TF_UNROLL for (int i = 1; i < HALVINGS + 1; i++) {
        at += knots[at + (1 << HALVINGS - i)].x < x ? 1 << HALVINGS - i : 0;
    }
    vec4 from = knots[at];
    vec4 to = knots[at + 1];
    vec2 span = to.xy - from.xy;
    float t = (x - from.x) / span.x;
    vec2 bends = vec2(from.z, to.z) * span.x - span.y;
    return mix(from.y, to.y, t) + t * (1.0 - t) * mix(bends.x, -bends.y, t);
}

vec4 color(vec4 c) {
    vec3 curved = c.rgb;
    TF_UNROLL for (int i = FIRST; i < END; i++) {
        curved[i] = curve(c[i]);
    }
    return vec4(tf_keep_nan(curved, c.rgb), c.a);
}
