// The five-point stencil on the search direction, which is zero beyond the grid.
layout(std430) readonly buffer Direction { float direction[]; };
layout(std430) writeonly buffer Applied { float applied[]; };
layout(std430) writeonly buffer Products { float products[]; };

uniform int side;

float at(int x, int y) {
    return min(x, y) < 0 || max(x, y) >= side ? 0.0 : direction[y * side + x];
}

void each(uint i) {
    int x = int(i) % side, y = int(i) / side;
    float here = direction[i];
    float value = 4.0 * here - at(x - 1, y) - at(x + 1, y) - at(x, y - 1) - at(x, y + 1);
    applied[i] = value;
    products[i] = here * value;
}
