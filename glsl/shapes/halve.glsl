// The picture at half its size.
void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    ivec2 from = 2 * p;
    vec4 sum = colour(from) + colour(from + ivec2(1, 0)) + colour(from + ivec2(0, 1)) + colour(from + 1);
    imageStore(result, p, 0.25 * sum);
}
