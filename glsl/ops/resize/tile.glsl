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

// Each input is read once, and added to all of the four rows that want it.
vec4[4] sum_column(int x, ivec4 rows, ivec4 tops, ivec4 counts) {
    vec4 sums[4] = zeros;
    for (int y = tops[0]; y < tops[3] + counts[3]; y++) {
        vec4 c = tf_load(ivec2(x, y));
        TF_UNROLL for (int i = 0; i < 4; i++) {
            int tap = y - tops[i];
            if (uint(tap) < uint(counts[i])) sums[i] += down[(tap + 2) * size.y + rows[i]] * c;
        }
    }
    return sums;
}

// In both steps, an invocation takes four rows of one column.
void prepare(ivec2 corner) {
    ivec2 own = ivec2(gl_LocalInvocationIndex % 64u, gl_LocalInvocationIndex / 64u * 4u);
    ivec4 rows = min(corner.y + own.y + ivec4(0, 1, 2, 3), tf_window.w), tops, counts;
    TF_UNROLL for (int i = 0; i < 4; i++) {
        tops[i] = int(down[rows[i]]);
        counts[i] = int(down[size.y + rows[i]]);
    }
    int column = min(corner.x + own.x, tf_window.z), last = min(corner.x + 63, tf_window.z);
    int first = int(across[column]), count = int(across[size.x + column]);
    int end = int(across[last] + across[size.x + last]);

    vec4 sums[4] = zeros;
    for (int start = int(across[corner.x]); start < end; start += 64) {
        if (start + own.x < end) set_cells(own, sum_column(start + own.x, rows, tops, counts));
        barrier();
        for (int x = max(first, start); x < min(first + count, start + 64); x++) {
            float weight = across[(x - first + 2) * size.x + column];
            TF_UNROLL for (int i = 0; i < 4; i++) {
                sums[i] += weight * cell(x - start, own.y + i);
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
