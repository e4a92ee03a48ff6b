// What is known of some samples of four channels. A variance needs doubles.
struct Summary {
    dvec4 sum;
    dvec4 squares;
    vec4 least;
    vec4 greatest;
    uvec4 count;
};

// Five rows of four channels for each workgroup, in the order of a summary.
layout(std430) buffer Summaries {
    dvec4 rows[];
};

const vec4 FAR = vec4(3.4028234e38);
shared Summary halves[128];

Summary of_nothing() {
    return Summary(dvec4(0.0), dvec4(0.0), FAR, -FAR, uvec4(0u));
}

void join(inout Summary s, Summary other) {
    s.sum += other.sum;
    s.squares += other.squares;
    s.least = min(s.least, other.least);
    s.greatest = max(s.greatest, other.greatest);
    s.count += other.count;
}

// Leaves the first invocation with the summary of its whole workgroup.
void join_group(inout Summary own) {
    uint lane = gl_LocalInvocationIndex;
    for (uint left = 128u; left > 0u; left /= 2u) {
        if (lane >= left && lane < 2u * left) halves[lane - left] = own;
        tf_sync();
        if (lane < left) join(own, halves[lane]);
        tf_sync();
    }
}
