// One workgroup joins the summaries into the least, greatest, mean and deviation of each channel.
layout(std430) buffer Stats {
    vec4 stats[];
};

uniform uint summaries;
uniform uint first_channel;

void main() {
    Summary all_samples = of_nothing();
    for (uint at = 5u * gl_LocalInvocationIndex; at < 5u * summaries; at += 5u * 256u) {
        join(all_samples, Summary(rows[at], rows[at + 1u], vec4(rows[at + 2u]), vec4(rows[at + 3u]), uvec4(rows[at + 4u])));
    }
    join_group(all_samples);
    if (gl_LocalInvocationIndex != 0u) return;

    vec4 least = all_samples.least, greatest = all_samples.greatest;
    dvec4 count = dvec4(all_samples.count), mean = all_samples.sum / count;
    vec4 deviation = vec4(sqrt(max(all_samples.squares / count - mean * mean, 0.0lf)));
    // Rounding must not give a flat channel a deviation.
    mat4 found = transpose(mat4(least, greatest, vec4(mean), min(deviation, greatest - least)));
    TF_UNROLL for (int i = 0; i < CHANNELS; i++) {
        bool is_empty = all_samples.count[ORDER[i]] == 0u;
        stats[first_channel + uint(i)] = is_empty ? vec4(uintBitsToFloat(0x7fc00000u)) : found[ORDER[i]];
    }
}
