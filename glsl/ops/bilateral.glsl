// Both weights are 2 to the power of a squared distance, times one of these.
uniform float by_place;
uniform float by_colour;

// The sums are of differences from the centre, and in a large window row by row: both round less.
struct State {
    vec4 centre;
    vec4 row;
    vec4 row_weights;
    vec4 sum;
    vec4 weights;
};

State begin(vec4 centre) {
    return State(centre, vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
}

void add(inout State s, vec4 c, int dx, int dy) {
    if (RADIUS > 9 && dx == -RADIUS) {
        s = State(s.centre, vec4(0.0), vec4(0.0), s.sum + s.row, s.weights + s.row_weights);
    }
    if (dx * dx + dy * dy <= RADIUS * RADIUS) {
        vec4 change = c - s.centre;
        vec4 apart = bool(JOINT) ? vec4(abs(change.r) + abs(change.g) + abs(change.b)) : change;
        vec4 weight = exp2(by_place * float(dx * dx + dy * dy) + by_colour * apart * apart);
        s.row += weight * change;
        s.row_weights += weight;
    }
}

vec4 end(State s) {
    vec4 weights = s.weights + s.row_weights;
    return TF_KEEP_ALPHA(s.centre + (s.sum + s.row) / (bool(JOINT) ? weights.rrrr : weights), s.centre);
}
