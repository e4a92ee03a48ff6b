// The first item of least rank in each tile, as its bits and its index. The first level reads
// items, and later ones the winners of the level before.
layout(std430) writeonly buffer tf_Winners {
    uvec2 tf_winners[];
};

uniform bool tf_is_float;

const uint none = 0xffffffffu;

shared uint least_rank;
shared uint least_index;

uint rank_of(uint bits) {
    bool is_nan = tf_is_float && (bits & 0x7fffffffu) > 0x7f800000u;
    return is_nan ? none : tf_rank(tf_words(bits), tf_has_top_bit(bits)).x;
}

void main() {
    tf_open_tile(gl_WorkGroupID.x);
    if (tf_lane == 0u) least_rank = least_index = none;
    tf_load_tile();
    uint best_rank = none;
    uvec2 best = uvec2(0u, none);
    TF_UNROLL for (int i = 0; i < TF_RUN; i++) {
#if TF_WORDS == 1
        uvec2 entrant = uvec2(tf_held[i], tf_tile * tf_tile_size + tf_striped(i));
#else
        uvec2 entrant = tf_held[i];
#endif
        uint rank = rank_of(entrant.x);
        if (tf_has(i) && entrant.y != none && (rank < best_rank || best.y == none)) {
            best_rank = rank;
            best = entrant;
        }
    }
    tf_sync();
    atomicMin(least_rank, best_rank);
    tf_sync();
    if (best_rank == least_rank) atomicMin(least_index, best.y);
    tf_sync();
    if (least_index == none ? tf_lane == 0u : least_index == best.y) tf_winners[tf_tile] = best;
}
