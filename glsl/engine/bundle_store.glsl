// Collects the pixels of a bundle, and writes it whole.
layout(std430) restrict buffer Vectors {
    VECTOR vectors[];
};

void begin(uint bundle) {
    TF_UNROLL for (int i = 0; i < PLANES * VECTORS; i++) {
        held[i] = uvec4(0u);
    }
}

void store(ivec2 p, vec4 c) {
    uvec4 samples = encoded(COMPACTED);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        ivec3 place = place_of(k);
        held[place.x][place.y] |= (samples[k] & ~0u >> (32 - SAMPLE_BITS)) << place.z;
    }
}

void end(uint bundle) {
    TF_UNROLL for (int i = 0; i < PLANES * VECTORS; i++) {
        uint in_plane = bundle * uint(VECTORS) + uint(i % VECTORS);
        uint at = uint(i / VECTORS) * (plane_bytes / uint(VECTOR_BYTES)) + in_plane;
        if (in_plane < plane_bytes / uint(VECTOR_BYTES)) {
            vectors[at] = VECTOR(held[i]);
        } else if (in_plane * uint(VECTOR_BYTES) < plane_bytes) {
            // What follows the frame in its buffer stays as it is.
            ivec4 own_bytes = clamp(int(plane_bytes % uint(VECTOR_BYTES)) - ivec4(0, 4, 8, 12), 0, 4);
            uvec4 kept = uvec4(~0u) << 4 * own_bytes << 4 * own_bytes;
            vectors[at] = VECTOR(held[i] & ~kept | widened(vectors[at]) & kept);
        }
    }
}
