// The means of blocks for a bundle of the output, from whole bundles of the input.
vec4 means[BUNDLE_PIXELS];

void begin(uint bundle) {
    const ivec2 block = ivec2(BLOCK_X, BLOCK_Y);
    uint in_a_row = uint(tf_window.z - tf_window.x + 1) / uint(BUNDLE_PIXELS);
    uvec2 at = uvec2(bundle % in_a_row, bundle / in_a_row);
    ivec2 corner = (tf_window.xy + ivec2(at) * ivec2(BUNDLE_PIXELS, 1)) * block;
    TF_UNROLL for (int y = 0; y < BLOCK_Y; y++) {
        TF_UNROLL for (int x = 0; x < BLOCK_X * BUNDLE_PIXELS; x++) {
            uint first = ((at.y * uint(BLOCK_Y) + uint(y)) * in_a_row + at.x) * uint(BLOCK_X);
            if (x % BUNDLE_PIXELS == 0) tf_in_begin(first + uint(x / BUNDLE_PIXELS));
            tf_member = x % BUNDLE_PIXELS;
            vec4 c = tf_input(corner + ivec2(x, y));
            means[x / BLOCK_X] = y + x % BLOCK_X == 0 ? c : means[x / BLOCK_X] + c;
        }
    }
}

vec4 pixel(ivec2 p) {
    return means[tf_member] / float(BLOCK_X * BLOCK_Y);
}
