void each(uint index) {
    marks[index] = 0u;
    ranks[index] = 0u;
}
