uniform uint depth;

bool keep(uvec2 member) {
    return member.y >> 24 == depth;
}
