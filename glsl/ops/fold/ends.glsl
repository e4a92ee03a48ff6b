// A long run: its whole blocks, which `middles` holds folded, and `count` pixels at its ends.
uniform ivec2 along;
uniform int start;
uniform int count;
// The pixels in the whole blocks.
uniform int middle;

vec4 pixel(ivec2 p) {
    int place = p.x * along.x + p.y * along.y;
    int block = (place + BLOCK - 1) / BLOCK;
    int before = block * BLOCK - place;
    vec4 so_far = middles_load(p + along * (block - place));
    TF_UNROLL for (int i = 0; i < 2 * BLOCK - 2; i++) {
        if (i < BLOCK - 1 || i < count) {
            so_far = join(so_far, tf_load(p + along * (start + i + (i < before ? 0 : middle))));
        }
    }
    return finish(so_far);
}
