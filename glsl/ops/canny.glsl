// Finds the ridges of the gradient's strength, in OpenCV's integer arithmetic.

// On the scale of `strength`.
uniform int low;
uniform int high;

int strength(ivec2 gradient) {
    ivec2 parts = bool(SQUARED) ? gradient * gradient : abs(gradient);
    return parts.x + parts.y;
}

// Each argument holds three strengths in a row. Of two equal ones along an axis, the first wins.
bool is_ridge(ivec2 gradient, ivec3 above, ivec3 middle, ivec3 below) {
    const int tan_22_5 = 13573;
    const int tan_67_5 = tan_22_5 + (2 << 15);
    int across = abs(gradient.x);
    int down = abs(gradient.y) << 15;
    int diagonal = (gradient.x ^ gradient.y) < 0 ? max(above.z, below.x) : max(above.x, below.z);
    int rival = down < across * tan_22_5 ? max(middle.x, middle.z - 1)
              : down > across * tan_67_5 ? max(above.y, below.y - 1)
              : diagonal;
    return middle.y > max(rival, low);
}

#define THREE(row, x) ivec3(row[x], row[x + 1], row[x + 2])

// It goes down the rows. Each new row of levels completes the gradients of the one above it, and
// so the ridges of the one above that.
uvec2 classify(ivec2 corner) {
    ivec2 last = image_size() - 1;
    ivec3 levels[12];
    int above[10], middle[10], below[10];
    ivec2 gradients[10], next_gradients[10];
    uvec2 bits = uvec2(0u);
    for (int y = -2; y < 6; y++) {
        TF_UNROLL for (int x = 0; x < 12; x++) {
            float level = image_load(clamp(corner + ivec2(x - 2, y), ivec2(0), last)).r;
            levels[x] = ivec3(levels[x].yz, level * 255.0 + 0.5);
        }
        if (y < 0) continue;

        TF_UNROLL for (int x = 0; x < 10; x++) {
            ivec3 rise = levels[x + 2] - levels[x];
            ivec3 smoothed = levels[x] + 2 * levels[x + 1] + levels[x + 2];
            gradients[x] = next_gradients[x];
            next_gradients[x] = ivec2(rise.x + 2 * rise.y + rise.z, smoothed.z - smoothed.x);
            bool inside = all(lessThanEqual(uvec2(corner + ivec2(x - 1, y - 1)), uvec2(last)));
            above[x] = middle[x];
            middle[x] = below[x];
            below[x] = inside ? strength(next_gradients[x]) : 0;
        }
        if (y < 2) continue;

        TF_UNROLL for (int x = 0; x < 8; x++) {
            if (is_ridge(gradients[x + 1], THREE(above, x), THREE(middle, x), THREE(below, x))) {
                uint bit = bit_of(ivec2(x, y - 2));
                bits |= uvec2(bit, middle[x + 1] > high ? bit : 0u);
            }
        }
    }
    return bits;
}
