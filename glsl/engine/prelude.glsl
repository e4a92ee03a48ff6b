// The start of every kernel that is not a user's whole shader.
layout(local_size_x = 16, local_size_y = 16) in;

// The time of this run, in seconds.
uniform float tf_time;

// For a kernel that goes over an image: the first and the last pixel of its share.
uniform ivec4 tf_window;

// For a dispatch in bands: the column, the row and the number of this band's first workgroup.
uniform uvec3 tf_band;

// The first pixel of this workgroup's tile, when each has one of this size.
ivec2 tf_corner_of(ivec2 tile) {
    return tf_window.xy + ivec2(tf_band.xy + gl_WorkGroupID.xy) * tile;
}

// The pixel that a per-pixel stage is working on.
ivec2 tf_position;

// Which pixel of its bundle an invocation is working on. It is constant wherever it is read.
int tf_member;

float tf_luma(vec3 rgb) {
    return dot(rgb, vec3(0.299, 0.587, 0.114));
}

vec4 tf_premultiply(vec4 c) {
    return vec4(c.rgb * c.a, c.a);
}

vec4 tf_unpremultiply(vec4 c) {
    return vec4(c.a < 1e-6 ? vec3(0.0) : c.rgb / c.a, c.a);
}

// A stage calls these as TF_KEEP_ALPHA, which is the second where the fourth channel is data.
vec4 tf_keep_alpha(vec4 changed, vec4 original) {
    return vec4(changed.rgb, original.a);
}

vec4 tf_change_all(vec4 changed, vec4 original) {
    return changed;
}

// The nearest 8-bit levels. From 2^23 on a float is a whole number, which lies in its low bits, and
// GPUs add faster than they round. The nudge takes a half up even if it arrives slightly low.
uvec4 tf_levels(vec4 c) {
    return floatBitsToUint(clamp(c + 1.2e-7, 0.0, 1.0) * 255.0 + 8388608.0) - 0x4b000000u;
}

// The nearest of the integers 0 to `full_scale`.
vec4 tf_quantize(vec4 c, float full_scale) {
    return floor(clamp(c, 0.0, 1.0) * full_scale + 0.5);
}

// `result`, but NaN where `source` is. `min`, `max` and `pow` may drop one, and `isnan` may miss it.
vec4 tf_keep_nan(vec4 result, vec4 source) {
    uvec4 magnitude = floatBitsToUint(source) & 0x7fffffffu;
    return mix(result, source, greaterThan(magnitude, uvec4(0x7f800000u)));
}

vec3 tf_keep_nan(vec3 result, vec3 source) {
    return tf_keep_nan(result.rgbb, source.rgbb).rgb;
}

// The first test also passes what is negative. The second rules that out, but for NaN.
bool tf_is_nan_or_plus_infinity(float x) {
    return floatBitsToUint(x) >= 0x7f800000u && floatBitsToInt(x) > -0x800000;
}

// `pow` of what is above zero, which keeps NaN and infinity.
vec3 tf_power(vec3 base, float exponent) {
    bvec3 is_kept;
    TF_UNROLL for (int k = 0; k < 3; k++) {
        is_kept[k] = tf_is_nan_or_plus_infinity(base[k]);
    }
    return mix(pow(max(base, 0.0), vec3(exponent)), base, is_kept);
}

// `p` modulo `period`, never negative. Integer division is slow, and undefined below zero.
ivec2 tf_modulo(ivec2 p, ivec2 period) {
    ivec2 rest = p - ivec2(floor(vec2(p) / vec2(period))) * period;
    return rest + period * (ivec2(lessThan(rest, ivec2(0))) - ivec2(greaterThanEqual(rest, period)));
}

#define TF_CLAMP 0
#define TF_MIRROR 1
#define TF_WRAP 2
#define TF_ZERO 3

// The pixel that stands in for `p`, which may lie outside an image of this size. As an expression
// without branches, it makes a wide blur take 1.6 times as long on NVIDIA's driver.
ivec2 tf_inside(ivec2 p, ivec2 size, int border) {
    if (border == TF_WRAP) return tf_modulo(p, size);
    if (border != TF_MIRROR) return clamp(p, ivec2(0), size - 1);
    ivec2 folded = tf_modulo(p, max(2 * size - 2, 1));
    return min(folded, 2 * size - 2 - folded);
}

// Waits for the workgroup, and for what it wrote to shared memory.
void tf_sync() {
    memoryBarrierShared();
    barrier();
}
