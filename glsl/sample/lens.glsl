// Where a lens shows what a perfect pinhole camera would show at `p`, by OpenCV's two models.
uniform vec2 focal;
uniform vec2 per_focal;
uniform vec2 centre;
uniform vec4 radial;
uniform vec3 divisor;
uniform vec2 tangential;

// `atan(r) / r`, by halving the angle three times. A driver's `atan` may be off by a pixel.
float angle_over_radius(float square) {
    float ratio = 1.0;
    TF_UNROLL for (int i = 0; i < 3; i++) {
        ratio /= 1.0 + sqrt(1.0 + square * ratio * ratio);
    }
    float t = square * ratio * ratio;
    return 8.0 * ratio * (1.0 - t * (1.0 / 3.0 - t * (1.0 / 5.0 - t / 7.0)));
}

float polynomial(vec4 terms, float x) {
    return 1.0 + x * (terms.x + x * (terms.y + x * (terms.z + x * terms.w)));
}

vec2 place(ivec2 p) {
    vec2 ray = (vec2(p) - centre) * per_focal;
    float square = dot(ray, ray);
#if FISHEYE
    float ratio = angle_over_radius(square);
    vec2 bent = ray * ratio * polynomial(radial, square * ratio * ratio);
#else
    vec2 bent = ray * polynomial(radial, square) / polynomial(vec4(divisor, 0.0), square)
        + 2.0 * ray.x * ray.y * tangential + (square + 2.0 * ray * ray) * tangential.yx;
#endif
    return centre + focal * bent;
}
