bool keep(uint item) {
    return (item & 1u) == 1u;
}
