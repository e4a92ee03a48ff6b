// Copies a texture that no image unit takes: one of depth, or the mean of a pixel's samples.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform SAMPLER source;
layout(binding = 0) writeonly uniform image2D result;
layout(location = 0) uniform int samples;
layout(location = 1) uniform bool is_srgb;

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, imageSize(result)))) return;
    vec4 c = vec4(0.0);
    // To a plain sampler, the first sample is level 0.
    for (int i = 0; i < samples; i++) c += texelFetch(source, p, i);
    c /= float(samples);
    // The sampler has decoded it.
    vec3 encoded = mix(1.055 * pow(c.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * c.rgb, lessThan(c.rgb, vec3(0.0031308)));
    imageStore(result, p, is_srgb ? vec4(encoded, c.a) : c);
}
