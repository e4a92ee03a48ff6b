// An invocation goes down a column, two pixels at a step. It sorts each row of five once, and the
// two windows share the merging of the four rows that they have in common.

vec4[5] sorted_row(ivec2 centre) {
    vec4 v[5];
    TF_UNROLL for (int i = 0; i < 5; i++) {
        v[i] = tap(centre + ivec2(i - 2, 0));
    }
    ORDER(0, 1) ORDER(3, 4) ORDER(2, 4) ORDER(2, 3) ORDER(1, 4)
    ORDER(0, 3) ORDER(0, 2) ORDER(1, 3) ORDER(1, 2)
    return v;
}

// Batcher's odd-even merge.
vec4[10] merged(vec4 a[5], vec4 b[5]) {
    vec4 v[10] = vec4[](a[0], a[1], a[2], a[3], a[4], b[0], b[1], b[2], b[3], b[4]);
    ORDER(0, 5) ORDER(4, 9) ORDER(4, 5) ORDER(2, 7) ORDER(2, 4) ORDER(7, 5) ORDER(1, 6)
    ORDER(3, 8) ORDER(3, 6) ORDER(1, 2) ORDER(3, 4) ORDER(6, 7) ORDER(8, 5)
    return vec4[](v[0], v[1], v[2], v[3], v[4], v[6], v[7], v[8], v[5], v[9]);
}

// The same, cut down to the middle six. Whatever the fifth row holds, no other can be the median.
vec4[6] middle_six(vec4 a[10], vec4 b[10]) {
    vec4 v[20];
    TF_UNROLL for (int i = 0; i < 10; i++) {
        v[i] = a[i];
        v[10 + i] = b[i];
    }
    ORDER(0, 10) ORDER(8, 18) ORDER(8, 10) ORDER(4, 14) ORDER(4, 8) ORDER(14, 10) ORDER(2, 12)
    ORDER(6, 16) ORDER(6, 12) ORDER(6, 8) ORDER(12, 14) ORDER(1, 11) ORDER(9, 19) ORDER(9, 11)
    ORDER(5, 15) ORDER(5, 9) ORDER(15, 11) ORDER(3, 13) ORDER(7, 17) ORDER(7, 13) ORDER(7, 9)
    ORDER(13, 15) ORDER(7, 8) ORDER(9, 12) ORDER(13, 14)
    return vec4[](v[7], v[8], v[9], v[12], v[13], v[14]);
}

vec4 median_of(vec4 six[6], vec4 row[5]) {
    vec4 median = six[5];
    TF_UNROLL for (int i = 0; i < 5; i++) {
        median = min(median, max(six[i], row[4 - i]));
    }
    return median;
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uvec2 within = uvec2(lane % uint(TILE_X), lane / uint(TILE_X) * uint(RUN));
    ivec2 first = tf_window.xy + ivec2(gl_WorkGroupID.xy * uvec2(TILE_X, TILE_Y) + within);
    if (any(greaterThan(first, tf_window.zw))) return;

    // Rows by how far they lie below `p`. The first two steps only fill these.
    vec4 two_above[5], level[5], one_below[5], upper_pair[10];
    int last = min(first.y + RUN - 1, tf_window.w);
    for (ivec2 p = first - ivec2(0, 4); p.y <= last; p.y += 2) {
        vec4 two_below[5] = sorted_row(p + ivec2(0, 2));
        vec4 lower_pair[10] = merged(one_below, two_below);
        one_below = sorted_row(p + ivec2(0, 3));
        if (p.y >= first.y) {
            vec4 six[6] = middle_six(upper_pair, lower_pair);
            result_store(p, median_of(six, two_above));
            result_store(p + ivec2(0, 1), median_of(six, one_below));
        }
        two_above = level;
        level = two_below;
        upper_pair = lower_pair;
    }
}
