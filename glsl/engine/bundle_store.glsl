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
    uvec4 samples = encoded_bits(COMPACTED);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        ivec3 place = place_of(k);
        held[place.x][place.y] += samples[k] * (1u << place.z);
    }
}

void write(uint plane, uint in_plane, uvec4 vector) {
    uint whole = plane_bytes / uint(VECTOR_BYTES);
    if (in_plane < whole) {
        vectors[plane * whole + in_plane] = VECTOR(vector);
    } else if (in_plane == whole && plane_bytes % uint(VECTOR_BYTES) > 0u) {
        // What follows the frame in its buffer stays as it is.
        ivec4 own_bytes = clamp(int(plane_bytes % uint(VECTOR_BYTES)) - ivec4(0, 4, 8, 12), 0, 4);
        uvec4 kept = uvec4(~0u) << 4 * own_bytes << 4 * own_bytes;
        vectors[whole] = VECTOR(vector & ~kept | widened(vectors[whole]) & kept);
    }
}

void end(uint bundle) {
    TF_UNROLL for (int i = 0; i < PLANES * VECTORS; i++) {
        write(uint(i / VECTORS), bundle * uint(VECTORS) + uint(i % VECTORS), held[i]);
    }
}

// The same for a whole workgroup at once. Its invocations swap vectors first, so that neighbours
// write neighbouring ones: memory is slow to take a sector in parts.
#if PLANES == 1 && VECTORS > 1 && VECTORS * VECTOR_BYTES <= 64
shared VECTOR swapped[256 * VECTORS];
shared uint bundles[256];

void end_together(uint bundle) {
    uint lane = gl_LocalInvocationIndex;
    bundles[lane] = bundle;
    TF_UNROLL for (int i = 0; i < VECTORS; i++) {
        swapped[lane * uint(VECTORS) + uint(i)] = VECTOR(held[i]);
    }
    barrier();
    TF_UNROLL for (int i = 0; i < VECTORS; i++) {
        uint at = uint(256 * i) + lane;
        write(0u, bundles[at / uint(VECTORS)] * uint(VECTORS) + at % uint(VECTORS), widened(swapped[at]));
    }
    barrier();
}
#else
void end_together(uint bundle) {
    end(bundle);
}
#endif
