layout(std430) writeonly buffer Words {
    uint words[];
};

void each(uint index) {
    words[index] = 0u;
}
