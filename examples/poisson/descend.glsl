// Goes along the search direction as far as is best. The two sums come from reductions.
layout(std430) readonly buffer Direction { float direction[]; };
layout(std430) readonly buffer Applied { float applied[]; };
layout(std430) readonly buffer Squares { float squares; };
layout(std430) readonly buffer Curvature { float curvature; };
layout(std430) buffer Solution { float solution[]; };
layout(std430) buffer Residual { float residual[]; };
layout(std430) writeonly buffer Products { float products[]; };

void each(uint i) {
    float stride = curvature > 0.0 ? squares / curvature : 0.0;
    solution[i] += stride * direction[i];
    residual[i] -= stride * applied[i];
    products[i] = residual[i] * residual[i];
}
