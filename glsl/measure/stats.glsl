// Each workgroup sums up its share of the finite samples.
void main() {
    Summary own = of_nothing();
    ivec2 size = image_size();
    ivec2 pitch = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    for (int y = int(gl_GlobalInvocationID.y); y < size.y; y += pitch.y) {
        for (int x = int(gl_GlobalInvocationID.x); x < size.x; x += pitch.x) {
            vec4 c = image_load(ivec2(x, y));
            bvec4 finite = is_finite(c);
            dvec4 term = mix(vec4(0.0), c, finite);
            vec4 least = mix(FAR, c, finite);
            join(own, Summary(term, term * term, least, mix(-FAR, c, finite), uvec4(finite)));
        }
    }

    join_group(own);
    if (gl_LocalInvocationIndex != 0u) return;
    uint at = 5u * (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    rows[at] = own.sum;
    rows[at + 1u] = own.squares;
    rows[at + 2u] = own.least;
    rows[at + 3u] = own.greatest;
    rows[at + 4u] = own.count;
}
