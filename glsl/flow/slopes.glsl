// Sobel's slopes of both frames, in grey per pixel.
void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    // The means of the four squares around the pixel.
    vec2 means[4];
    TF_UNROLL for (int i = 0; i < 4; i++) {
        means[i] = greys_at(vec2(p) + vec2(i % 2, i / 2) - 0.5);
    }
    vec2 falling = means[3] - means[0];
    vec2 rising = means[1] - means[2];
    imageStore(result, p, 0.5 * vec4(falling + rising, falling - rising).xzyw);
}
