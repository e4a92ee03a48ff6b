// For a window too large to unroll, whose code would take longer to fetch than to run. The block
// is a line of RUN pixels, and as many inputs slide along it, REACH to either side.
const ivec2 along = ivec2(IS_ROW, 1 - IS_ROW);

// Moves the inputs on by one, so that each lies `away` from its pixel, and adds them.
void slide(inout STATE states[RUN], inout vec4 inputs[RUN], ivec2 corner, ivec2 away) {
    TF_UNROLL for (int i = 0; i < RUN - 1; i++) {
        inputs[i] = inputs[i + 1];
    }
    inputs[RUN - 1] = TAP(corner + away + (RUN - 1) * along);
    TF_UNROLL for (int i = 0; i < RUN; i++) {
        ADD(states[i], inputs[i], away.x, away.y);
    }
}

void fold(inout STATE states[RUN], ivec2 corner) {
    const int rest = REACH + 1 - (2 * REACH + 1) % RUN;
    for (int row = -REACH_ASIDE; row <= REACH_ASIDE; row++) {
        vec4 inputs[RUN];
        TF_UNROLL for (int i = 0; i < RUN; i++) {
            inputs[i] = i == 0 ? vec4(0.0) : TAP(corner + ivec2(0, row) + (i - 1 - REACH) * along);
        }
        // RUN steps replace every input, so the compiler need move none between registers.
        for (int first = -REACH; first < rest; first += RUN) {
            TF_UNROLL for (int i = 0; i < RUN; i++) {
                slide(states, inputs, corner, ivec2(0, row) + (first + i) * along);
            }
        }
        TF_UNROLL for (int i = 0; i < (2 * REACH + 1) % RUN; i++) {
            slide(states, inputs, corner, ivec2(0, row) + (rest + i) * along);
        }
    }
}
