// Adds each piece to its region's record: moments to the third order, the original's colour, and
// the extent. A piece's moments are exact as doubles, so the sums are exact. They are taken about
// a point of the region, or centring them would lose a small shape far from the image's corner.

dvec4 powers(int at) {
    double base = double(at);
    return dvec4(1.0lf, base, base * base, base * base * base);
}

void add_piece(Record record, ivec2 origin, ivec2 corner, uint piece) {
    // Sums of x^i y^j, in the order of j and then of i.
    dvec4 flat_terms = dvec4(0.0);
    dvec3 linear_terms = dvec3(0.0);
    dvec2 square_terms = dvec2(0.0);
    double cubic_term = 0.0;
    vec4 colour = vec4(0.0);
    for (int y = findLSB(piece) / 8; y <= findMSB(piece) / 8; y++) {
        dvec4 row = dvec4(0.0);
        TF_UNROLL for (int x = 0; x < 8; x++) {
            bool is_set = (piece & bit_of(ivec2(x, y))) != 0u;
            vec4 c = original_load(min(corner + ivec2(x, y), original_size() - 1));
            if (is_set) {
                row += powers(corner.x + x - origin.x);
                colour += mix(vec4(0.0), c, is_finite(c));
            }
        }
        dvec4 down = powers(corner.y + y - origin.y);
        flat_terms += row;
        linear_terms += row.xyz * down.y;
        square_terms += row.xy * down.z;
        cubic_term += row.x * down.w;
    }

    dvec4 fixed_colour = floor(dvec4(colour) * FIXED_POINT);
    double terms[14] = double[](
        flat_terms.x, flat_terms.y, flat_terms.z, flat_terms.w,
        linear_terms.x, linear_terms.y, linear_terms.z, square_terms.x, square_terms.y, cubic_term,
        fixed_colour.r, fixed_colour.g, fixed_colour.b, fixed_colour.a);
    for (uint sum = 0u; sum < 14u; sum++) add_to_sum(record, sum, terms[sum]);

    uint columns = (piece | piece >> 8 | piece >> 16 | piece >> 24) & FIRST_ROW;
    ivec2 first = corner + first_of(piece);
    raise_maximum(record, FIRST_PIXEL, ~uint(first.y << 16 | first.x));
    raise_maximum(record, LEFT, ~uint(corner.x + findLSB(columns)));
    raise_maximum(record, RIGHT, uint(corner.x + findMSB(columns)));
    raise_maximum(record, BOTTOM, uint(corner.y + findMSB(piece) / 8));
    raise_maximum(record, ORIGIN, uint(origin.y << 16 | origin.x));
}

void main() {
    open_records();
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint rest = pixels_of(word);
    for (int number = 0; rest != 0u; number++) {
        Piece piece = take(rest, word, number);
        if (piece.region >= region_count) continue;
        Record record = record_of(piece.region);
        add_piece(record, piece.origin, word * WORD, piece.bits);
#if SUMS > 14
        add_to_sum(record, 14u, floor(double(perimeter_of(piece, word * WORD)) * FIXED_POINT));
#endif
    }
    close_records();
}
