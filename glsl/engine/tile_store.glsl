// Writes a workgroup's tile into a frame of narrow pixels. They meet in shared memory, so that any
// invocation may make any of them, and neighbours still write neighbouring words.
layout(std430) restrict buffer Words {
    uint words[];
};

// In bytes.
uniform uint start;
uniform uint stride;

// `word_at` may read three cells before the tile and seven after it. The last cell
// takes what is stored outside the tile, by a kernel that MAY_MISS it.
const uint pitch = uint(TILE_X | 1);
const uint spare = uint(TILE_Y) * pitch + 10u;
shared uint cells[spare + 1u];

ivec2 corner() {
    return tf_corner_of(ivec2(TILE_X, TILE_Y));
}

void store(ivec2 p, vec4 c) {
    uvec4 samples = encoded_bits(COMPACTED);
    uint pixel = 0u;
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        pixel += samples[k] * (1u << k * SAMPLE_BITS);
    }
    uvec2 at = uvec2(p - corner());
    uint cell = at.y * pitch + at.x + 3u;
    cells[bool(MAY_MISS) ? min(cell, spare) : cell] = pixel;
}

// Four bytes of a row, from this one on.
uint word_at(uint row, int byte) {
    uint from = uint(byte + 3 * PIXEL_BYTES), word = 0u;
    uint first = from / uint(PIXEL_BYTES) + row * pitch, skipped = from % uint(PIXEL_BYTES) * 8u;
    TF_UNROLL for (int i = 0; i < (PIXEL_BYTES + 2) / PIXEL_BYTES + 1; i++) {
        // A cell beside the tile may hold anything.
        uint pixel = cells[first + uint(i)] & ~0u >> (bool(IS_ALIGNED) ? 0 : 32 - 8 * PIXEL_BYTES);
        word |= i == 0 ? pixel >> skipped : pixel << 8 << (uint(8 * max(PIXEL_BYTES * i - 1, 0)) - skipped);
    }
    return word;
}

void write(uint index, uint word, int byte, int left) {
    if (bool(IS_ALIGNED) || byte >= 0 && left >= 4) {
        words[index] = word;
    } else {
        // Its other bytes are padding, or another workgroup's.
        uint own = ~0u << 8 * max(-byte, 0) & ~0u >> 8 * max(4 - left, 0);
        atomicAnd(words[index], ~own);
        atomicOr(words[index], word & own);
    }
}

// The whole workgroup calls it, after its last `store`. An invocation keeps to one column of words,
// whose pixels lie alike in each row.
void end() {
    barrier();
    ivec2 extent = min(ivec2(TILE_X, TILE_Y), tf_window.zw - corner() + 1);
    uint top = gl_LocalInvocationIndex / uint(COLUMNS);
    uvec2 at = uvec2(held_at(corner() + ivec2(0, top)));
    uint first = start + at.y * stride + at.x * uint(PIXEL_BYTES);
    int rows = top < uint(ROWS) ? extent.y - int(top) : 0;
    TF_UNROLL for (int part = 0; part < (ROW_WORDS - 1) / COLUMNS + 1; part++) {
        uint column = gl_LocalInvocationIndex % uint(COLUMNS) + uint(part * COLUMNS);
        TF_UNROLL for (int turn = 0; turn < (TILE_Y - 1) / ROWS + 1; turn++) {
            uint ahead = uint(turn * ROWS * ROW_STEP) * stride;
            int byte = 4 * int(column) - (bool(IS_ALIGNED) ? 0 : int((first + ahead) % 4u));
            int left = extent.x * PIXEL_BYTES - byte;
            if (left > 0 && turn * ROWS < rows) {
                write((first + ahead) / 4u + column, word_at(top + uint(turn * ROWS), byte), byte, left);
            }
        }
    }
}
