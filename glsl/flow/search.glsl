// Finds where each patch of the first frame went. An invocation takes one patch: it picks the best
// of the motions that `guess` has at it and around it, and improves that by Gauss-Newton steps.
uniform sampler2D guess;

// This level's pixels to a texel of the guess, and to a unit of its motions.
uniform float guess_pitch;
uniform float guess_scale;

// Patches overlap by half.
const int SIDE = 2 * STRIDE;
// Another motion than a patch's own must do this much better, so that noise picks none.
const float LOYALTY = 0.95;
// The variance of rounded samples, below which no cost falls.
const float NOISE = 3e-6;
// Keeps a patch from moving in a direction in which it has no texture.
const float DAMPING = 5e-5;
const float LONGEST_STEP = 2.0;
// For a motion that takes most of the patch out of the frame.
const float UNSEEN = -1.0;

struct Fit {
    vec2 motion;
    float cost;
    vec2 advice;
};

// The cost is the variance of the difference, which a change of brightness leaves alone.
Fit fit(ivec2 corner, vec2 motion) {
    // Sums of 1, the difference and the slope; of the difference times those; of slope by slope.
    vec4 sums = vec4(0.0);
    vec3 products = vec3(0.0);
    vec3 tensor = vec3(0.0);
    for (int y = 0; y < SIDE; y++) {
        TF_UNROLL for (int x = 0; x < 2 * STRIDE; x++) {
            ivec2 p = clamp(corner + ivec2(x, y), ivec2(0), size - 1);
            vec2 there = vec2(p) + motion;
            float difference = greys_at(there).y - texelFetch(greys, p, 0).x;
            vec4 terms = vec4(1.0, difference, texelFetch(slopes, p, 0).xy);
            terms *= float(is_in_view(there));
            sums += terms;
            products += terms.y * terms.yzw;
            tensor += terms.zzw * terms.zww;
        }
    }
    if (sums.x < float(SIDE * SIDE / 4)) return Fit(motion, UNSEEN, vec2(0.0));
    vec4 means = sums / sums.x;
    products = products / sums.x - means.y * means.yzw;
    tensor = tensor / sums.x - means.zzw * means.zww + vec3(DAMPING, 0.0, DAMPING);
    vec2 advice = (tensor.y * products.zy - tensor.zx * products.yz)
        / (tensor.x * tensor.z - tensor.y * tensor.y);
    advice /= max(1.0, length(advice) / LONGEST_STEP);
    return Fit(motion, max(products.x, 0.0) + NOISE, advice);
}

vec2 guess_at(vec2 place) {
    ivec2 texel = clamp(ivec2(place / guess_pitch), ivec2(0), textureSize(guess, 0) - 1);
    return guess_scale * texelFetch(guess, texel, 0).xy;
}

void main() {
    // In patches: four near along the axes, and four far along the diagonals.
    const vec2 around[8] = vec2[](
        vec2(1, 0), vec2(2, 2), vec2(0, 1), vec2(-2, 2),
        vec2(-1, 0), vec2(-2, -2), vec2(0, -1), vec2(2, -2));
    const int steps = 3;

    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell * STRIDE, size))) return;
    ivec2 corner = cell * STRIDE - STRIDE / 2;
    vec2 centre = vec2(corner + STRIDE);

    Fit best = fit(corner, guess_at(centre));
    float bar = LOYALTY * best.cost;
    for (int side = 0; side < around.length(); side++) {
        vec2 motion = guess_at(centre + float(SIDE) * around[side]);
        if (distance(motion, best.motion) < 0.5) continue;
        Fit tried = fit(corner, motion);
        if (tried.cost == UNSEEN || tried.cost >= bar) continue;
        best = tried;
        bar = tried.cost;
    }
    for (int turn = 0; turn < steps; turn++) {
        Fit tried = fit(corner, best.motion + best.advice);
        if (tried.cost == UNSEEN || tried.cost >= best.cost) break;
        best = tried;
    }
    imageStore(result, cell, best.motion.xyxy);
}
