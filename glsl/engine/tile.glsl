// The part of the output that a workgroup makes, and the shared memory between fused stencils.
ivec2 tf_tile_corner() {
    return tf_corner_of(ivec2(TILE_X, TILE_Y));
}

#if CELLS > 0
// PITCH is odd, so that neither a row nor a column falls into one bank. A `vec3` would take the room
// of four floats.
#if CHANNELS == 4
shared vec4 tf_cells[CELLS];
#else
shared float tf_cells[CELLS][CHANNELS];
#endif

int tf_cell(ivec2 p) {
    ivec2 cell = p - tf_tile_corner() + ivec2(HALO_X, HALO_Y);
    return cell.y * PITCH + cell.x;
}

vec4 tf_cell_value(int cell) {
#if CHANNELS == 4
    vec4 c = tf_cells[cell];
#else
    vec4 c = vec4(0.0);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        c[k] = tf_cells[cell][k];
    }
#endif
    return EXPANDED;
}

vec4 tf_tile_load(ivec2 p) {
    return tf_cell_value(tf_cell(p));
}

// For results beyond the image, which are thrown away, a mirror may point outside the tile.
vec4 tf_tile_load_near(ivec2 p) {
    return tf_cell_value(clamp(tf_cell(p), 0, CELLS - 1));
}

void tf_tile_store(ivec2 p, vec4 c) {
    c = COMPACTED;
#if CHANNELS == 4
    tf_cells[tf_cell(p)] = c;
#else
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        tf_cells[tf_cell(p)][k] = c[k];
    }
#endif
}
#endif
