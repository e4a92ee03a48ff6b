// Red changes fastest, and blue slowest.
layout(std430) readonly buffer Table {
    vec4 entries[];
};

uniform int side;
uniform vec3 domain_start;
uniform vec3 cells_per_unit;

#if CUBE
// From the cell's first corner to its last, along the axes in falling order of `part`.
vec3 interpolate(ivec3 cell, vec3 part) {
    ivec3 stride = ivec3(1, side, side * side);
    float most = max(part.r, max(part.g, part.b));
    float least = min(part.r, min(part.g, part.b));
    float between = max(min(part.r, part.g), min(max(part.r, part.g), part.b));
    int first = cell.r + cell.g * stride.g + cell.b * stride.b;
    int last = first + stride.r + stride.g + stride.b;
    int second = first + (part.r == most ? stride.r : part.g == most ? stride.g : stride.b);
    int third = last - (part.b == least ? stride.b : part.g == least ? stride.g : stride.r);
    return (1.0 - most) * entries[first].rgb + (most - between) * entries[second].rgb
        + (between - least) * entries[third].rgb + least * entries[last].rgb;
}
#else
vec3 interpolate(ivec3 cell, vec3 part) {
    vec3 below = vec3(entries[cell.r].r, entries[cell.g].g, entries[cell.b].b);
    vec3 above = vec3(entries[cell.r + 1].r, entries[cell.g + 1].g, entries[cell.b + 1].b);
    return mix(below, above, part);
}
#endif

vec4 color(vec4 c) {
    vec3 place = clamp((c.rgb - domain_start) * cells_per_unit, 0.0, float(side - 1));
    ivec3 cell = clamp(ivec3(place), 0, side - 2);
    return vec4(tf_keep_nan(interpolate(cell, place - vec3(cell)), c.rgb), c.a);
}
