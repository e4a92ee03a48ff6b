// Lists the places where the gradient peaks, to a fraction of a pixel, sorted into grades of strength.
// Run with no room, it only counts each grade.

// The place, then the gradient.
layout(std430) writeonly buffer Edges { vec4 edges[]; };

uniform float weakest;

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(equal(p, ivec2(0))) || any(greaterThanEqual(p + 1, imageSize(gradients)))) return;
    vec2 gradient = imageLoad(gradients, p).xy;
    float strength = length(gradient);
    if (strength < weakest) return;

    ivec2 across = abs(gradient.x) > abs(gradient.y) ? ivec2(1, 0) : ivec2(0, 1);
    float before = length(imageLoad(gradients, p - across).xy);
    float after = length(imageLoad(gradients, p + across).xy);
    // A sharp step between two pixels is as strong in both; the first takes it.
    if (strength <= before || strength < after) return;
    // The top of the parabola through the three, kept inside this pixel.
    float offset = clamp(0.5 * (after - before) / ((strength - before) + (strength - after)), -0.49, 0.49);

    int grade = clamp(int(2.0 * log2(strength / weakest)), 0, GRADES - 1);
    uint slot = atomicAdd(cursors[GRADES - 1 - grade], 1u);
    if (slot < room) edges[slot] = vec4(vec2(p) + 0.5 + offset * vec2(across), gradient);
}
