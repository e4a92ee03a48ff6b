// Resamples both axes. The workgroup sums down the columns that its tile reads, 64 at a time and
// into shared memory, and then sums along the rows there. The tables are as in `line.glsl`.
layout(std430) readonly buffer Across {
    float across[];
};

layout(std430) readonly buffer Down {
    float down[];
};

uniform ivec2 size;
// The first and the last pixel of the new image, and the colour of the canvas around it.
uniform ivec4 inside;
uniform vec4 fill;

const vec4 zeros[4] = vec4[](vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));

// The columns' sums, and in the end the tile's pixels.
shared float cells[CHANNELS][16][65];

vec4 cell(int x, int y) {
    vec4 c = vec4(0.0);
    TF_UNROLL for (int k = 0; k < CHANNELS; k++) {
        c[k] = cells[k][y][x];
    }
    return c;
}

void set_cells(ivec2 top, vec4 column[4]) {
    TF_UNROLL for (int i = 0; i < 4 * CHANNELS; i++) {
        cells[i / 4][top.y + i % 4][top.x] = column[i % 4][i / 4];
    }
}

// For each four rows of the tile, their weights of the 64 input rows from their first on.
shared vec4 weights[4][64];

// Fills those of the rows from `row` on, and gives their first input row and how many they read.
ivec2 fill_weights(int row) {
    ivec4 rows = min(row + ivec4(0, 1, 2, 3), tf_window.w), tops, counts;
    TF_UNROLL for (int i = 0; i < 4; i++) {
        tops[i] = int(down[rows[i]]);
        counts[i] = int(down[size.y + rows[i]]);
    }
    int y = int(gl_LocalInvocationIndex % 64u);
    vec4 four = vec4(0.0);
    TF_UNROLL for (int i = 0; i < 4; i++) {
        int tap = tops[0] + y - tops[i];
        if (uint(tap) < uint(counts[i])) four[i] = down[(tap + 2) * size.y + rows[i]];
    }
    weights[gl_LocalInvocationIndex / 64u][y] = four;
    barrier();
    return ivec2(tops[0], tops[3] + counts[3] - tops[0]);
}

// Each input is read once, and added to all of the four rows that want it. Eight reads are in
// flight at a time.
vec4[4] sum_column(int x, ivec2 rows) {
    vec4 sums[4] = zeros;
    for (int y = 0; y < rows[1]; y += 8) {
        TF_UNROLL for (int j = 0; j < 8; j++) {
            vec4 c = tf_load(ivec2(x, rows[0] + y + j));
            vec4 four = weights[gl_LocalInvocationIndex / 64u][y + j];
            TF_UNROLL for (int i = 0; i < 4; i++) {
                if (bool(IS_FINITE) || four[i] != 0.0) sums[i] += four[i] * c;
            }
        }
    }
    return sums;
}

// In both steps, an invocation takes four rows of one column.
void prepare(ivec2 corner) {
    ivec2 own = ivec2(gl_LocalInvocationIndex % 64u, gl_LocalInvocationIndex / 64u * 4u);
    int column = min(corner.x + own.x, tf_window.z), last = min(corner.x + 63, tf_window.z);
    int first = int(across[column]), count = int(across[size.x + column]);
    int end = int(across[last] + across[size.x + last]);
    int start = int(across[corner.x]);
    ivec2 rows = fill_weights(corner.y + own.y);

    vec4 sums[4] = zeros;
    for (; start < end; start += 64) {
        if (start + own.x < end) set_cells(own, sum_column(start + own.x, rows));
        barrier();
        int beyond = min(first + count, start + 64);
        for (int left = max(first, start); left < beyond; left += 4) {
            vec4 four;
            TF_UNROLL for (int j = 0; j < 4; j++) {
                four[j] = across[(min(left + j, beyond - 1) - first + 2) * size.x + column];
            }
            TF_UNROLL for (int j = 0; j < 4; j++) {
                if (left + j < beyond) {
                    TF_UNROLL for (int i = 0; i < 4; i++) {
                        sums[i] += four[j] * cell(left + j - start, own.y + i);
                    }
                }
            }
        }
        barrier();
    }
    set_cells(own, sums);
    barrier();
}

vec4 pixel(ivec2 p) {
    ivec2 within = (p - tf_window.xy) & ivec2(63, 15);
    return p == clamp(p, inside.xy, inside.zw) ? cell(within.x, within.y) : fill;
}
