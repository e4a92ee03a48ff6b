// A motion for each pixel: the mean of the 4x4 patches around it, each weighted by how well it
// carries the pixel's grey and slope.
uniform sampler2D patches;

// A difference of one 8-bit level is as good as none.
const float NOISE = 0.004;

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    vec3 own = vec3(greys_at(vec2(p)).x, slopes_at(vec2(p)).xy);
    ivec2 first = (p + STRIDE / 2) / STRIDE - 2;
    ivec2 last = textureSize(patches, 0) - 1;
    vec3 sum = vec3(0.0);
    TF_UNROLL for (int i = 0; i < 16; i++) {
        vec2 motion = texelFetch(patches, clamp(first + ivec2(i % 4, i / 4), ivec2(0), last), 0).xy;
        vec2 there = vec2(p) + motion;
        vec3 misses = abs(vec3(greys_at(there).y, slopes_at(there).zw) - own);
        float miss = dot(misses, vec3(1.0, 2.0, 2.0)) + NOISE;
        sum += vec3(motion, 1.0) / (miss * miss);
    }
    imageStore(result, p, sum.xyxy / sum.z);
}
