// Finds the median's key from its highest bit down, and tests 32 pixels at a step: a word of a
// plane holds one bit of each key in a block of 8x4. The candidates are the pixels of the window
// whose keys begin as the median's does, and their count decides its next bit.
//
// A team of 32 invocations makes RUN blocks, one above another, so all its lanes read the same
// words. A large window is cut into PARTS bands, each with a team of its own.
const ivec2 block = ivec2(8, 4);
const int words = WORDS_X * WORDS_Y;
const int cells = 8 * BLOCKS_X * BLOCKS_Y;

// For each word of a window and each lane, the pixels that belong to it.
layout(std430) readonly buffer Windows {
    uint windows[];
};

// For each block: one byte of its keys, by columns; and the same as eight planes.
shared uint columns[cells];
shared uint planes[cells];

uint key_at(ivec2 p, int channel) {
#if BITS == 32
    return key_of(tap(p))[channel];
#else
    return uint(tap(p)[channel] * LEVELS + (0.5 - LEAST));
#endif
}

vec4 value_of(uvec4 key) {
#if BITS == 32
    return float_of(key);
#else
    return (vec4(key) + LEAST) / LEVELS;
#endif
}

void fill_planes(ivec2 corner, int channel, int shift) {
    for (uint cell = gl_LocalInvocationIndex; cell < uint(cells); cell += 256u) {
        const uint width = uint(8 * BLOCKS_X);
        ivec2 top = corner + ivec2(cell % width, cell / width * 4u);
        uint column = 0u;
        TF_UNROLL for (int y = 0; y < 4; y++) {
            column = bitfieldInsert(column, key_at(top + ivec2(0, y), channel) >> shift, 8 * y, 8);
        }
        columns[cell] = column;
    }
    barrier();
    for (uint cell = gl_LocalInvocationIndex; cell < uint(cells); cell += 256u) {
        uint plane = 0u;
        TF_UNROLL for (int x = 0; x < 8; x++) {
            plane |= (columns[(cell & ~7u) + uint(x)] >> (cell & 7u) & 0x01010101u) << x;
        }
        planes[cell] = plane;
    }
    barrier();
}

#if PARTS > 1
// Two sets in turn, so that one barrier is enough.
shared uint counts[2][256];
#endif

uint of_all_parts(uint count, int turn) {
#if PARTS > 1
    counts[turn & 1][gl_LocalInvocationIndex] = count;
    barrier();
    count = 0u;
    TF_UNROLL for (int part = 0; part < PARTS; part++) {
        count += counts[turn & 1][gl_LocalInvocationIndex % uint(256 / PARTS) + uint(256 / PARTS * part)];
    }
#endif
    return count;
}

void main() {
    uint lane = gl_LocalInvocationIndex % 32u;
    uint team = gl_LocalInvocationIndex / 32u % uint(TEAMS_X * TEAMS_Y);
    int part = int(gl_LocalInvocationIndex / uint(256 / PARTS));
    ivec2 own = ivec2(team % uint(TEAMS_X), team / uint(TEAMS_X) * uint(RUN));
    ivec2 group = ivec2(tf_band.xy + gl_WorkGroupID.xy);
    ivec2 corner = tf_window.xy + group * block * ivec2(TEAMS_X, TEAMS_Y * RUN);
    int first_word = 8 * (own.x + BLOCKS_X * (own.y + part * WORDS_Y));

    uvec4 medians[RUN];
    TF_UNROLL for (int i = 0; i < RUN; i++) {
        medians[i] = uvec4(0u);
    }
    for (int channel = 0; channel < CHANNELS; channel += CHANNEL_STEP) {
        uint candidates[RUN][words];
        // How many of them lie above the median.
        uint above[RUN];
        uint key[RUN];
        TF_UNROLL for (int i = 0; i < RUN; i++) {
            above[i] = uint(TAPS / 2);
            key[i] = 0u;
            TF_UNROLL for (int w = 0; w < WORDS_X * WORDS_Y; w++) {
                candidates[i][w] = i > 0 ? candidates[0][w] : windows[uint(32 * (part * words + w)) + lane];
            }
        }
        for (int shift = BITS - 8; shift >= 0; shift -= 8) {
            fill_planes(corner - RADIUS, channel, shift);
            for (int bit = 7; bit >= 0; bit--) {
                uint plane[RUN + WORDS_Y - 1][WORDS_X];
                TF_UNROLL for (int w = 0; w < (RUN + WORDS_Y - 1) * WORDS_X; w++) {
                    const ivec2 at = ivec2(w % WORDS_X, w / WORDS_X);
                    plane[at.y][at.x] = planes[first_word + bit + 8 * (at.x + BLOCKS_X * at.y)];
                }
                TF_UNROLL for (int i = 0; i < RUN; i++) {
                    // Words that lie a SPAN apart have no bit of the window in common.
                    uint count = 0u;
                    TF_UNROLL for (int w = 0; w < SPAN_X * SPAN_Y; w++) {
                        uint ones = 0u;
                        TF_UNROLL for (int j = 0; j < (WORDS_Y - w / SPAN_X + SPAN_Y - 1) / SPAN_Y; j++) {
                            TF_UNROLL for (int k = 0; k < (WORDS_X - w % SPAN_X + SPAN_X - 1) / SPAN_X; k++) {
                                const ivec2 at = ivec2(w % SPAN_X + k * SPAN_X, w / SPAN_X + j * SPAN_Y);
                                ones |= candidates[i][at.x + WORDS_X * at.y] & plane[i + at.y][at.x];
                            }
                        }
                        count += uint(bitCount(ones));
                    }
                    uint rest = above[i] - of_all_parts(count, bit * RUN - i);
                    uint is_one = uint(int(rest) >> 31);
                    above[i] = min(above[i], rest);
                    key[i] = 2u * key[i] - is_one;
                    TF_UNROLL for (int w = 0; w < WORDS_X * WORDS_Y; w++) {
                        candidates[i][w] &= ~(plane[i + w / WORDS_X][w % WORDS_X] ^ is_one);
                    }
                }
            }
        }
        TF_UNROLL for (int i = 0; i < RUN; i++) {
            medians[i][channel] = key[i];
        }
    }
    if (part > 0) return;
    TF_UNROLL for (int i = 0; i < RUN; i++) {
        ivec2 p = corner + (own + ivec2(0, i)) * block + ivec2(lane % 8u, lane / 8u);
        result_store(p, value_of(medians[i]));
    }
}
