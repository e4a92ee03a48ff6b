// One of its sides is 1.
uniform ivec2 block;

vec4 pixel(ivec2 p) {
    ivec2 first = p * block;
    ivec2 inside = min(block, tf_size() - first);
    ivec2 along = min(block - 1, 1);
    int count = inside.x * inside.y;

    // Kahan's summation: over a long line, plain sums drift by more than a 16-bit level.
    precise vec4 sum = vec4(0.0);
    precise vec4 lost = vec4(0.0);
    for (int i = 0; i < count; i++) {
        precise vec4 term = tf_load(first + i * along) - lost;
        precise vec4 next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    return sum / float(count);
}
