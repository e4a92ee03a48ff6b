// A disk of radius 1 or 2: a square of one or nine pixels, and four tips. As in `window_3x3.glsl`,
// neighbours share the lines of the square, and the compiler sorts each once.
struct State {
    vec4 square[9];
    vec4 tips[4];
};

State begin() {
    State s;
    TF_UNROLL for (int i = 0; i < 9; i++) {
        s.square[i] = s.tips[i % 4] = vec4(0.0);
    }
    return s;
}

void add(inout State s, vec4 c, int dx, int dy) {
    ivec2 away = bool(TF_BLOCK_IS_ROW) ? ivec2(dy, dx) : ivec2(dx, dy);
    if (max(abs(dx), abs(dy)) < RADIUS) {
        s.square[clamp(4 + away.x + 3 * away.y, 0, 8)] = c;
    } else if (dx * dy == 0) {
        s.tips[2 * int(dx == 0) + int(dx + dy > 0)] = c;
    }
}

vec4 end(State s) {
    vec4 v[13];
    TF_UNROLL for (int i = 0; i < 13; i++) {
        v[i] = i < 9 ? s.square[i % 9] : s.tips[(i + 3) % 4];
    }
    ORDER(9, 10) ORDER(11, 12) ORDER(9, 11) ORDER(10, 12)
#if RADIUS == 1
    return middle_of(v[4], v[10], v[11]);
#else
    ORDER(10, 11)
    TF_UNROLL for (int i = 0; i < 3; i++) {
        ORDER(3 * i, 3 * i + 1) ORDER(3 * i + 1, 3 * i + 2) ORDER(3 * i, 3 * i + 1)
    }
    TF_UNROLL for (int i = 0; i < 3; i++) {
        ORDER(i, i + 3) ORDER(i + 3, i + 6) ORDER(i, i + 3)
    }
    ORDER(1, 3) ORDER(5, 7) ORDER(2, 6) ORDER(4, 6) ORDER(2, 4) ORDER(2, 3) ORDER(5, 6)
    // Of the square, only the middle five can be the median.
    vec4 median = v[6];
    TF_UNROLL for (int i = 0; i < 4; i++) {
        median = min(median, max(v[2 + i], v[12 - i]));
    }
    return median;
#endif
}
