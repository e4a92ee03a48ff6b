// Adds up the columns, and compares the middle pixel with the rounded mean.
uniform int offset;

struct State {
    int sum;
    int middle;
};

State begin() {
    return State(0, 0);
}

void add(inout State s, vec4 column, int dx, int dy) {
    s.sum += int(column.x);
    if (dx == 0) s.middle = int(column.y);
}

vec4 end(State s) {
    return vec4(s.middle + offset > (s.sum + AREA / 2) / AREA);
}
