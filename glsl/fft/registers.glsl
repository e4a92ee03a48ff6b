// Transforms of the sixteen numbers that an invocation holds, from natural order to natural order.
vec2 held[16];

const float COS_1 = 0.92387953251, COS_2 = 0.70710678119, COS_3 = 0.38268343237;

// `z` times the root of order 16 to a power that is known when compiling.
vec2 turned(vec2 z, int power) {
    if (power == 0) return z;
    if (power == 1) return times(z, vec2(COS_1, -COS_3));
    if (power == 2) return COS_2 * vec2(z.x + z.y, z.y - z.x);
    if (power == 3) return times(z, vec2(COS_3, -COS_1));
    if (power == 4) return times_minus_i(z);
    if (power == 6) return COS_2 * vec2(z.y - z.x, -z.x - z.y);
    return times(z, vec2(-COS_1, COS_3));  // 9, the last product of two of 0 to 3
}

void fft2(inout vec2 a, inout vec2 b) {
    vec2 difference = a - b;
    a += b;
    b = difference;
}

void fft4(inout vec2 a, inout vec2 b, inout vec2 c, inout vec2 d) {
    fft2(a, c);
    fft2(b, d);
    vec2 even = b, odd = times_minus_i(d);
    b = c + odd;
    d = c - odd;
    c = a - even;
    a += even;
}

void four_fft4() {
    TF_UNROLL for (int i = 0; i < 4; i++) {
        fft4(held[i], held[i + 4], held[i + 8], held[i + 12]);
    }
}

void fft16() {
    four_fft4();
    vec2 z[16];
    TF_UNROLL for (int i = 0; i < 16; i++) {
        z[i % 4 * 4 + i / 4] = turned(held[i], i % 4 * (i / 4));
    }
    held = z;
    four_fft4();
}

// 16 / LEAD transforms of length LEAD, interleaved.
void lead_ffts() {
#if LEAD >= 4
    four_fft4();
#endif
#if LEAD == 8
    vec2 z[16];
    TF_UNROLL for (int i = 0; i < 16; i++) {
        z[i % 2 + i / 4 * 2 + i / 2 % 2 * 8] = turned(held[i], i / 2 % 2 * (i / 4) * 2);
    }
    held = z;
#endif
#if LEAD != 4
    TF_UNROLL for (int i = 0; i < 8; i++) {
        fft2(held[i], held[i + 8]);
    }
#endif
}
