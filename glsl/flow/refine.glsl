// Variational refinement: the flow that best carries each pixel's grey and slope while it stays
// smooth, under penalties that forgive outliers. A workgroup solves a tile in shared memory by
// red-black over-relaxation, and keeps all but its margin. An invocation has 2x2 pixels.
uniform sampler2D rough;

// 2 if the rough flow is that of the level above.
uniform float rough_scale;

const int SIDE = 32;
// How often the penalties are weighed anew, and the sweeps that follow each time.
const int ROUNDS = 6;
const int SWEEPS = 4;
const float OVER_RELAXATION = 1.8;

const float GREY_WEIGHT = 2.0;
const float SLOPE_WEIGHT = 10.0;
const float SMOOTHNESS = 28.0;
// Motion tends to change where grey does: a step of this much loosens a tie by e.
const float EDGE = 1.0 / 15.0;
// Slopes below one 8-bit level say little.
const float FLAT = 0.004;
// Penalties are quadratic within so many pixels, and linear beyond.
const float SMALL_MISS = 0.05;
const float SMALL_STEP = 0.03;

shared vec2 field[SIDE * SIDE];
// How firmly each pixel is tied to the next one across, and to the next one down.
shared vec2 ties[SIDE * SIDE];

struct Pixel {
    // Lines in the plane of motions: `dot(line, vec3(motion, 1))` is by how much a motion misses.
    vec3 grey;
    vec3 across;
    vec3 down;
    vec2 stiffness;
    // The normal equations of the three lines.
    vec3 tensor;
    vec2 pull;
};

// An invocation's four pixels lie in four planes, so that neighbours use different banks.
int cell(ivec2 at) {
    at = clamp(at, 0, SIDE - 1);
    return (2 * (at.y & 1) + (at.x & 1)) * 256 + (at.y >> 1) * 16 + (at.x >> 1);
}

vec3 line(vec2 slope, float difference, vec2 motion) {
    vec3 terms = vec3(slope, difference - dot(slope, motion));
    return terms * inversesqrt(dot(slope, slope) + FLAT * FLAT);
}

vec2 mean_slope(vec2 here, vec2 motion) {
    return 0.5 * (slopes_at(here).xy + slopes_at(here + motion).zw);
}

Pixel linearised(vec2 here, vec2 motion) {
    const vec2 x = vec2(1.0, 0.0);
    const vec2 y = vec2(0.0, 1.0);
    vec2 there = here + motion;
    float grey = greys_at(here).x;
    vec2 change = slopes_at(there).zw - slopes_at(here).xy;
    vec2 bend_x = 0.5 * (mean_slope(here + x, motion) - mean_slope(here - x, motion));
    vec2 bend_y = 0.5 * (mean_slope(here + y, motion) - mean_slope(here - y, motion));
    vec2 steps = abs(vec2(greys_at(here + x).x, greys_at(here + y).x) - grey);
    float seen = float(is_in_view(there));
    return Pixel(
        seen * line(mean_slope(here, motion), greys_at(there).y - grey, motion),
        seen * line(vec2(bend_x.x, bend_y.x), change.x, motion),
        seen * line(vec2(bend_x.y, bend_y.y), change.y, motion),
        SMOOTHNESS * (exp(-steps / EDGE) + 0.1), vec3(0.0), vec2(0.0));
}

void weigh(inout Pixel it, ivec2 at) {
    vec2 own = field[cell(at)];
    vec3 misses = vec3(own, 1.0) * mat3(it.grey, it.across, it.down);
    vec2 squares = vec2(misses.x * misses.x, dot(misses.yz, misses.yz)) + SMALL_MISS * SMALL_MISS;
    vec2 weights = vec2(GREY_WEIGHT, SLOPE_WEIGHT) * inversesqrt(squares);
    it.tensor = weights.x * it.grey.xxy * it.grey.xyy
        + weights.y * (it.across.xxy * it.across.xyy + it.down.xxy * it.down.xyy);
    it.pull = -weights.x * it.grey.xy * it.grey.z
        - weights.y * (it.across.xy * it.across.z + it.down.xy * it.down.z);

    vec2 across = field[cell(at + ivec2(1, 0))] - own;
    vec2 down = field[cell(at + ivec2(0, 1))] - own;
    vec2 steps = vec2(dot(across, across), dot(down, down)) + SMALL_STEP * SMALL_STEP;
    ties[cell(at)] = it.stiffness * inversesqrt(steps);
}

void relax(Pixel it, ivec2 at) {
    int left = cell(at - ivec2(1, 0));
    int above = cell(at - ivec2(0, 1));
    vec4 tie = vec4(ties[cell(at)], ties[left].x, ties[above].y);
    vec2 pull = it.pull + tie.z * field[left] + tie.w * field[above]
        + tie.x * field[cell(at + ivec2(1, 0))] + tie.y * field[cell(at + ivec2(0, 1))];
    vec3 m = it.tensor + dot(tie, vec4(1.0)) * vec3(1.0, 0.0, 1.0);
    vec2 solved = (m.zx * pull - m.y * pull.yx) / (m.x * m.z - m.y * m.y);
    field[cell(at)] = mix(field[cell(at)], solved, OVER_RELAXATION);
}

void main() {
    ivec2 own = 2 * ivec2(gl_LocalInvocationID.xy);
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * (SIDE - 2 * MARGIN) - MARGIN;
    vec2 rough_pitch = 1.0 / (rough_scale * vec2(textureSize(rough, 0)));
    Pixel pixels[4];
    TF_UNROLL for (int i = 0; i < 4; i++) {
        ivec2 at = own + ivec2(i % 2, i / 2);
        vec2 here = vec2(clamp(corner + at, ivec2(0), size - 1));
        vec2 motion = rough_scale * textureLod(rough, (here + 0.5) * rough_pitch, 0.0).xy;
        pixels[i] = linearised(here, motion);
        field[cell(at)] = motion;
    }
    tf_sync();

    for (int turn = 0; turn < ROUNDS; turn++) {
        TF_UNROLL for (int i = 0; i < 4; i++) {
            weigh(pixels[i], own + ivec2(i % 2, i / 2));
        }
        tf_sync();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            relax(pixels[0], own);
            relax(pixels[3], own + 1);
            tf_sync();
            relax(pixels[1], own + ivec2(1, 0));
            relax(pixels[2], own + ivec2(0, 1));
            tf_sync();
        }
    }

    if (own != clamp(own, MARGIN, SIDE - MARGIN - 2)) return;
    TF_UNROLL for (int i = 0; i < 4; i++) {
        ivec2 at = own + ivec2(i % 2, i / 2);
        imageStore(result, corner + at, field[cell(at)].xyxy);
    }
}
