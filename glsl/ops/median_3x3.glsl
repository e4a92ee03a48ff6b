// With each row sorted, the median is that of the greatest least, the middle middle and the least
// greatest. Pixels above one another sort the same rows, which the compiler then does once.
struct State {
    vec4 taps[9];
};

State begin() {
    State s;
    TF_UNROLL for (int i = 0; i < 9; i++) {
        s.taps[i] = vec4(0.0);
    }
    return s;
}

void add(inout State s, vec4 c, int dx, int dy) {
    TF_UNROLL for (int i = 0; i < 9; i++) {
        if (i == 3 * dy + dx + 4) s.taps[i] = c;
    }
}

vec4 middle_of(vec4 a, vec4 b, vec4 c) {
    return max(min(a, b), min(max(a, b), c));
}

vec4 end(State s) {
    vec4 least[3], middle[3], greatest[3];
    TF_UNROLL for (int y = 0; y < 3; y++) {
        vec4 a = s.taps[3 * y], b = s.taps[3 * y + 1], c = s.taps[3 * y + 2];
        least[y] = min(min(a, b), c);
        middle[y] = middle_of(a, b, c);
        greatest[y] = max(max(a, b), c);
    }
    return middle_of(
        max(max(least[0], least[1]), least[2]),
        middle_of(middle[0], middle[1], middle[2]),
        min(min(greatest[0], greatest[1]), greatest[2]));
}
