// Each workgroup sums up its share of the finite samples. A variance needs doubles.
struct Summary {
    dvec4 sum;
    dvec4 squares;
    vec4 least;
    vec4 greatest;
    uvec4 count;
};

// Five rows of four channels for each workgroup, in the order of a summary.
layout(std430) writeonly buffer Summaries {
    dvec4 rows[];
};

shared Summary halves[128];

void join(inout Summary s, Summary other) {
    s.sum += other.sum;
    s.squares += other.squares;
    s.least = min(s.least, other.least);
    s.greatest = max(s.greatest, other.greatest);
    s.count += other.count;
}

void main() {
    const vec4 far = vec4(3.4028234e38);
    Summary own = Summary(dvec4(0.0), dvec4(0.0), far, -far, uvec4(0u));
    ivec2 size = image_size();
    ivec2 pitch = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    for (int y = int(gl_GlobalInvocationID.y); y < size.y; y += pitch.y) {
        for (int x = int(gl_GlobalInvocationID.x); x < size.x; x += pitch.x) {
            vec4 c = image_load(ivec2(x, y));
            bvec4 finite = is_finite(c);
            dvec4 term = mix(vec4(0.0), c, finite);
            vec4 least = mix(far, c, finite);
            join(own, Summary(term, term * term, least, mix(-far, c, finite), uvec4(finite)));
        }
    }

    uint lane = gl_LocalInvocationIndex;
    for (uint left = 128u; left > 0u; left /= 2u) {
        if (lane >= left && lane < 2u * left) halves[lane - left] = own;
        tf_sync();
        if (lane < left) join(own, halves[lane]);
        tf_sync();
    }
    if (lane != 0u) return;
    uint at = 5u * (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    rows[at] = own.sum;
    rows[at + 1u] = own.squares;
    rows[at + 2u] = own.least;
    rows[at + 3u] = own.greatest;
    rows[at + 4u] = own.count;
}
