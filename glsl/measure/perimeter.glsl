// A piece's share of its region's perimeter, as scikit-image estimates it: each pixel on the border
// counts by how the border runs through its neighbours.
float length_through(int sides, int corners) {
    const float diagonal = sqrt(2.0);
    if (sides >= 2) return float(sides <= 3 && corners <= 2);
    if (corners == sides + 2) return diagonal;
    return sides == 1 && (corners == 1 || corners == 2) ? 0.5 + 0.5 * diagonal : 0.0;
}

float perimeter_of(Piece piece, ivec2 corner) {
    // The region within two pixels of the word, a bit for each pixel.
    uint rows[8];
    TF_UNROLL for (int y = 0; y < 8; y++) {
        rows[y] = 0u;
        for (int x = 0; x < 12; x++) rows[y] |= uint(is_part(piece, corner + ivec2(x, y) - 2)) << x;
    }
    uint border[8];
    TF_UNROLL for (int y = 1; y < 7; y++) {
        border[y] = rows[y] & ~(rows[y - 1] & rows[y + 1] & rows[y] << 1 & rows[y] >> 1);
    }
    float sum = 0.0;
    TF_UNROLL for (int y = 2; y < 6; y++) {
        uint rest = border[y] >> 2 & piece.bits >> 8 * (y - 2) & FIRST_ROW;
        for (; rest != 0u; rest &= rest - 1u) {
            uvec3 near = uvec3(border[y - 1], border[y], border[y + 1]) >> findLSB(rest) + 1;
            ivec3 sides = bitCount(near & uvec3(2u, 5u, 2u));
            ivec2 corners = bitCount(near.xz & 5u);
            sum += length_through(sides.x + sides.y + sides.z, corners.x + corners.y);
        }
    }
    return sum;
}
