// Real numbers in pairs are half as many complex ones. This turns the spectrum of those into the
// spectrum of the real ones; between conjugates, it turns it back.
uniform uint source_length, target_length;

void each(uint index) {
    uint first = index / target_length * source_length, k = index % target_length;
    uint pairs = min(source_length, target_length);
    vec2 a = load(first + k % source_length);
    vec2 b = conjugate(load(first + (pairs - k) % source_length));
    // A real signal has no imaginary part at either end of its spectrum.
    if (k == 0u && source_length > pairs) a.y = b.y = 0.0;
    store(index, 0.5 * (a + b + times(root(k), times_minus_i(a - b))));
}
