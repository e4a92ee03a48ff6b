// The next search direction, conjugate to all the earlier ones.
layout(std430) readonly buffer Residual { float residual[]; };
layout(std430) readonly buffer Before { float before; };
layout(std430) readonly buffer After { float after; };
layout(std430) buffer Direction { float direction[]; };

void each(uint i) {
    direction[i] = residual[i] + (before > 0.0 ? after / before : 0.0) * direction[i];
}
