// The ways to make one pixel of many. The files beside this one choose which pixels.
#if SUM
uniform float scale;
#endif

vec4 nothing() {
    float infinity = uintBitsToFloat(0x7f800000u);
    return vec4(bool(SUM) ? 0.0 : bool(LEAST) ? infinity : -infinity);
}

vec4 join(vec4 a, vec4 b) {
    return bool(SUM) ? a + b : bool(LEAST) ? min(a, b) : max(a, b);
}

vec4 finish(vec4 c) {
#if SUM
    c *= scale;
#endif
    return c;
}
