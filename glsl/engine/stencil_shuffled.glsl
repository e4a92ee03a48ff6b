#extension GL_NV_shader_thread_shuffle : require

// Runs a lone stencil with one read for each input. The blocks of a warp are lines of RUN pixels,
// side by side. An invocation reads only along its own, and takes the others' from their registers.
// So the invocations on a warp's rim, REACH_ASIDE at either end, make no pixels.
void run() {
    const ivec2 along = ivec2(IS_ROW, 1 - IS_ROW);
    int lane = int(gl_LocalInvocationIndex % 32u);
    int warp = int(gl_LocalInvocationIndex / 32u);
    ivec2 corner = tf_tile_corner() + (lane - REACH_ASIDE) * along.yx + warp * RUN * along;

    STATE states[RUN];
    TF_UNROLL for (int i = 0; i < RUN; i++) {
        states[i] = BEGIN(corner + i * along);
    }
    TF_UNROLL for (int at = -REACH; at < RUN + REACH; at++) {
        vec4 own = TAP(corner + at * along);
        TF_UNROLL for (int aside = -REACH_ASIDE; aside < REACH_ASIDE + 1; aside++) {
            vec4 c = aside == 0 ? own : shuffleNV(own, uint(lane + aside) % 32u, 32u);
            TF_UNROLL for (int i = max(at - REACH, 0); i < min(at + REACH + 1, RUN); i++) {
                const ivec2 away = (at - i) * along + aside * along.yx;
                ADD(states[i], c, away.x, away.y);
            }
        }
    }

    // The rim stores below any texture or tile, which does nothing. A branch would keep every input of
    // the block in a register until the last shuffle.
    ivec2 target = corner + ivec2(0, min(lane, 31 - lane) < REACH_ASIDE ? 1 << 20 : 0);
    TF_UNROLL for (int i = 0; i < RUN; i++) {
        WRITE(target + i * along, POINTS(END(states[i]), corner + i * along));
    }
}
