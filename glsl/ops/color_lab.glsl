// Between linear light with sRGB's primaries and CIE L*a*b*, under D65. The matrices are by rows.
const vec3 WHITE = vec3(0.95047, 1.0, 1.08883);
const mat3 TO_XYZ = mat3(
    0.412453, 0.357580, 0.180423,
    0.212671, 0.715160, 0.072169,
    0.019334, 0.119193, 0.950227);

// Below the knee, the cube root gives way to a line.
const float KNEE = 0.008856;
const float SLOPE = 7.787;
const float BLACK = 16.0 / 116.0;

vec4 color(vec4 c) {
#if TO_RGB
    vec3 root = c.x / 116.0 + BLACK + vec3(c.y / 500.0, 0.0, c.z / -200.0);
    vec3 cube = root * root * root;
    vec3 xyz = mix((root - BLACK) / SLOPE, cube, greaterThan(cube, vec3(KNEE)));
    return vec4((xyz * WHITE) * inverse(TO_XYZ), 1.0);
#else
    vec3 xyz = c.rgb * TO_XYZ / WHITE;
    vec3 curve = pow(max(xyz, KNEE), vec3(1.0 / 3.0));
    vec3 root = mix(SLOPE * xyz + BLACK, curve, greaterThan(xyz, vec3(KNEE)));
    return vec4(116.0 * root.y - 16.0, vec2(500.0, 200.0) * (root.xy - root.yz), 1.0);
#endif
}
