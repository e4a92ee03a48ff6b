// Equal bins for each channel. The last holds its upper edge too.
uniform uint bins;

uvec4 bin_of(vec4 c, dvec2 range) {
    dvec4 scaled = (dvec4(c) - range.x) * double(bins);
    uvec4 bin = uvec4(scaled / (range.y - range.x));
    // A driver may multiply by the reciprocal, and so fall just short of a whole number.
    bin += uvec4(lessThanEqual(dvec4(bin + 1u) * (range.y - range.x), scaled));
    return min(bin, bins - 1u);
}
