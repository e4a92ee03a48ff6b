// How fast the colour changes at each pixel, in 8-bit levels a pixel, and along which line.

// Luma, two colour differences and alpha. The differences count extra, so that a coloured shape
// stands out from texture, which is mostly light and shade.
vec4 opponent(vec4 c) {
    float luma = tf_luma(c.rgb);
    return 255.0 * vec4(luma, 2.5 * (c.r - luma), 2.0 * (c.b - luma), c.a);
}

// The differences are smoothed more, since cameras and JPEG keep them coarsely.
const vec4 SIGMA = vec4(1.0, 1.3, 1.3, 1.0);

vec4 gaussian(int offset) {
    return exp(-0.5 * float(offset * offset) / (SIGMA * SIGMA));
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    vec4 dx = vec4(0.0), dy = vec4(0.0), ramp = vec4(0.0);
    TF_UNROLL for (int y = -2; y < 3; y++) {
        TF_UNROLL for (int x = -2; x < 3; x++) {
            vec4 weight = gaussian(x) * gaussian(y);
            vec4 c = weight * opponent(colour(p + ivec2(x, y)));
            dx += float(x) * c;
            dy += float(y) * c;
            ramp += float(x * x) * weight;
        }
    }
    dx /= ramp;
    dy /= ramp;

    // The main axis of the channels' structure tensor. A sum of their gradients could cancel.
    float xx = dot(dx, dx), yy = dot(dy, dy), xy = dot(dx, dy);
    float squared = 0.5 * (xx + yy + length(vec2(xx - yy, 2.0 * xy)));
    vec2 axis = xx > yy ? vec2(squared - yy, xy) : vec2(xy, squared - xx);
    bool changes = dot(axis, axis) > 1e-6 && squared < 1e15;
    imageStore(result, p, vec4(changes ? sqrt(squared) * normalize(axis) : vec2(0.0), 0.0, 0.0));
}
