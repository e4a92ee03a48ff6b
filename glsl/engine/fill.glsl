layout(std430) writeonly buffer Words {
    uint words[];
};

uniform uint word;

void each(uint index) {
    words[index] = word;
}
