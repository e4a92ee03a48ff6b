uniform vec2 c;
uniform vec2 center;
// The side of a pixel in the complex plane.
uniform float pitch;
uniform int iterations;

vec4 pixel(ivec2 p) {
    vec2 z = center + (vec2(p) + 0.5 - 0.5 * vec2(tf_size())) * vec2(pitch, -pitch);
    int steps = 0;
    for (; steps < iterations && dot(z, z) <= 256.0; steps++) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    }
    if (dot(z, z) <= 256.0) return vec4(0.0, 0.0, 0.0, 1.0);

    // How far the last step overshot gives the fraction of a step, so that no bands show.
    float count = max(float(steps) + 4.0 - log2(log2(dot(z, z))), 0.0);
    float t = count / (count + 48.0);
    return vec4(t * t * (3.0 - 2.0 * t), t, 6.75 * t * (1.0 - t) * (1.0 - t), 1.0);
}
