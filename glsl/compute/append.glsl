// Copies the second of two arrays to where the first ends.
layout(std430) readonly buffer Lengths {
    uvec2 lengths;
};

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    tf_load_tile();
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
        if (tf_has(i)) tf_put(lengths.x + tf_tile * tf_tile_size + tf_striped(i), tf_held[i]);
    }
}
