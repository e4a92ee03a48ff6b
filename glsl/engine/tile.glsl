// The part of the output that a workgroup makes, and the shared memory between fused stencils.
ivec2 tf_tile_corner() {
    return tf_window.xy + ivec2(tf_band.xy + gl_WorkGroupID.xy) * ivec2(TILE_X, TILE_Y);
}

#if CELLS > 0
// PITCH is odd, so that neither a row nor a column falls into one bank.
shared CELL tf_cells[CELLS];

int tf_cell(ivec2 p) {
    ivec2 cell = p - tf_tile_corner() + ivec2(HALO_X, HALO_Y);
    return cell.y * PITCH + cell.x;
}

vec4 tf_cell_value(int cell) {
    vec4 c = WIDENED;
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
    tf_cells[tf_cell(p)] = CELL(COMPACTED);
}
#endif
