// The steps of sorting networks. ORDER works on an array `v`.
#define ORDER(a, b) { vec4 least = min(v[a], v[b]); v[b] = max(v[a], v[b]); v[a] = least; }

vec4 middle_of(vec4 a, vec4 b, vec4 c) {
    return max(min(a, b), min(max(a, b), c));
}
