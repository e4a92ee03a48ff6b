uniform float weights[COUNT];

float weight(int index) {
    return weights[index];
}
