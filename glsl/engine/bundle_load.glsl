// Reads the pixel in hand, from a bundle that was fetched whole.
layout(std430) readonly buffer Vectors {
    VECTOR vectors[];
};

void begin(uint bundle) {
    uint last = (plane_bytes - 1u) / uint(VECTOR_BYTES);
    TF_UNROLL for (int i = 0; i < VECTORS; i++) {
        held[i] = widened(vectors[min(bundle * uint(VECTORS) + uint(i), last)]);
    }
}

vec4 load(ivec2 p) {
    vec4 c = vec4(0.0);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        ivec3 place = place_of(k);
        c[k] = decoded(held[place.x][place.y] >> place.z);
    }
    return EXPANDED;
}
