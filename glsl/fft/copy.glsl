// Copies lines to lines of another length or spacing.
uniform uint columns;
uniform uint source_length, target_length;
uniform uint source_pitch, target_pitch;

// Whether the source is half the spectrum of real numbers. If not, zeros lie past its end.
uniform bool mirrored;

#if WEIGHTED
// One for each place along a line.
layout(std430) readonly buffer Factors {
    vec2 factors[];
};
#endif

void each(uint index) {
    uint row = index / columns, column = index % columns;
    uint line = row / target_length, place = row % target_length;
    bool inside = place < source_length;
    vec2 z = vec2(0.0);
    if (inside || mirrored) {
        uint from = inside ? place : target_length - place;
        z = load((line * source_length + from) * source_pitch + column);
        if (!inside) z = conjugate(z);
#if WEIGHTED
        z = times(z, factors[place]);
#endif
    }
    store(row * target_pitch + column, z);
}
