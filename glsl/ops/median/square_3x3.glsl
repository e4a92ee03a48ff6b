// With each line sorted, the median is that of the greatest least, the middle middle and the least
// greatest.
vec4 end(State s) {
    vec4 least[3], middle[3], greatest[3];
    TF_UNROLL for (int i = 0; i < 3; i++) {
        vec4 a = s.taps[3 * i], b = s.taps[3 * i + 1], c = s.taps[3 * i + 2];
        least[i] = min(min(a, b), c);
        middle[i] = middle_of(a, b, c);
        greatest[i] = max(max(a, b), c);
    }
    return middle_of(
        max(max(least[0], least[1]), least[2]),
        middle_of(middle[0], middle[1], middle[2]),
        min(min(greatest[0], greatest[1]), greatest[2]));
}
