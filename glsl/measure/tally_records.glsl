// Adds to the records. A workgroup gathers what it can in shared memory, so that a large region is
// not added to for every piece.
const uint SLOTS = 64u;
const uint VACANT = ~0u;

shared uint near_records[SLOTS * RECORD];
shared uint owners[SLOTS];

struct Record {
    bool is_near;
    uint start;
};

void open_records() {
    for (uint at = gl_LocalInvocationIndex; at < SLOTS * RECORD; at += 256u) near_records[at] = 0u;
    if (gl_LocalInvocationIndex < SLOTS) owners[gl_LocalInvocationIndex] = VACANT;
    tf_sync();
}

Record record_of(uint region) {
    uint owner = atomicCompSwap(owners[region % SLOTS], VACANT, region);
    bool is_near = owner == VACANT || owner == region;
    return Record(is_near, (is_near ? region % SLOTS : region) * RECORD);
}

// Returns the carry.
uint add_word(Record record, uint at, uint term) {
    if (term == 0u) return 0u;
    uint before;
    if (record.is_near) {
        before = atomicAdd(near_records[record.start + at], term);
    } else {
        before = atomicAdd(records[record.start + at], term);
    }
    return uint(before + term < before);
}

void add_words(Record record, uint sum, uvec3 term) {
    uint carry;
    uint middle = uaddCarry(term.y, add_word(record, 3u * sum, term.x), carry);
    add_word(record, 3u * sum + 2u, term.z + carry + add_word(record, 3u * sum + 1u, middle));
}

// `term` is a whole number of either sign.
void add_to_sum(Record record, uint sum, double term) {
    const double base = 4294967296.0lf;
    dvec3 wholes = floor(term * dvec3(1.0lf, 1.0lf / base, 1.0lf / (base * base)));
    add_words(record, sum, uvec3(uvec2(wholes.xy - wholes.yz * base), int(wholes.z)));
}

void raise_maximum(Record record, uint which, uint value) {
    if (record.is_near) {
        atomicMax(near_records[record.start + MAXIMA_AT + which], value);
    } else {
        atomicMax(records[record.start + MAXIMA_AT + which], value);
    }
}

// Sixteen invocations take each slot.
void close_records() {
    tf_sync();
    uint part = gl_LocalInvocationID.x;
    for (uint slot = gl_LocalInvocationID.y; slot < SLOTS; slot += 16u) {
        if (owners[slot] == VACANT) continue;
        Record record = Record(false, owners[slot] * RECORD);
        uint at = slot * RECORD + 3u * part;
        if (part < uint(SUMS)) {
            uvec3 sum = uvec3(near_records[at], near_records[at + 1u], near_records[at + 2u]);
            add_words(record, part, sum);
        }
        if (part <= ORIGIN) raise_maximum(record, part, near_records[slot * RECORD + MAXIMA_AT + part]);
    }
}
