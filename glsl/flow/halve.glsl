// The next level of the pyramid, under the weights 1, 3, 3, 1 each way.
void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    vec2 sum = vec2(0.0);
    TF_UNROLL for (int i = 0; i < 4; i++) {
        sum += greys_at(vec2(2 * p) + 1.5 * vec2(i % 2, i / 2) - 0.25);
    }
    imageStore(result, p, 0.25 * sum.xyxy);
}
