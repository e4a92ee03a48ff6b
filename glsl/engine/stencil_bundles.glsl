// A small stencil, or both halves of a separable one, from a frame to a frame. An invocation makes
// ROWS bundles, one below another, and holds all that they read in registers.
void main() {
    ivec2 size = tf_in_size();
    uint in_a_row = uint(size.x / BUNDLE_PIXELS);
    uint group = tf_band.z + gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint index = group * 256u + gl_LocalInvocationIndex;
    uint column = index % in_a_row;
    ivec2 corner = ivec2(column, index / in_a_row) * ivec2(BUNDLE_PIXELS, ROWS);

    vec4 inputs[ROWS + 2 * RADIUS_Y][BUNDLE_PIXELS + 2 * RADIUS_X];
    TF_UNROLL for (int y = -RADIUS_Y; y < ROWS + RADIUS_Y; y++) {
        ivec2 first = tf_inside(corner + ivec2(0, y), size, TF_BORDER);
        bool is_outside = TF_BORDER == TF_ZERO && first.y != corner.y + y;
        tf_row_begin(uint(first.y) * in_a_row + column);
        TF_UNROLL for (int x = 0; x < BUNDLE_PIXELS; x++) {
            tf_member = x;
            vec4 c = FIRST_POINTS(tf_row_load(first), first + ivec2(x, 0));
            inputs[y + RADIUS_Y][x + RADIUS_X] = is_outside ? TF_OUTSIDE : c;
        }
        TF_UNROLL for (int x = 0; x < RADIUS_X; x++) {
            inputs[y + RADIUS_Y][x] = TAP(corner + ivec2(x - RADIUS_X, y));
            inputs[y + RADIUS_Y][x + RADIUS_X + BUNDLE_PIXELS] = TAP(corner + ivec2(x + BUNDLE_PIXELS, y));
        }
    }

    TF_UNROLL for (int y = 0; y < ROWS; y++) {
#if IS_SEPARABLE
        TF_UNROLL for (int x = 0; x < BUNDLE_PIXELS + 2 * RADIUS_X; x++) {
            DOWN_STATE state = DOWN_BEGIN();
            TF_UNROLL for (int dy = -RADIUS_Y; dy < RADIUS_Y + 1; dy++) {
                DOWN_ADD(state, inputs[y + dy + RADIUS_Y][x], 0, dy);
            }
            // No later row needs this one.
            inputs[y][x] = DOWN_POINTS(DOWN_END(state), corner);
        }
#endif
        // A bundle below the last row is dropped.
        uint bundle = uint(corner.y + y) * in_a_row + column;
        BEGIN
        TF_UNROLL for (int x = 0; x < BUNDLE_PIXELS; x++) {
            LAST_STATE state = LAST_BEGIN();
            TF_UNROLL for (int dy = -LAST_RADIUS_Y; dy < LAST_RADIUS_Y + 1; dy++) {
                TF_UNROLL for (int dx = -RADIUS_X; dx < RADIUS_X + 1; dx++) {
                    LAST_ADD(state, inputs[y + dy + LAST_RADIUS_Y][x + dx + RADIUS_X], dx, dy);
                }
            }
            tf_member = x;
            ivec2 p = ivec2(corner.x + x, min(corner.y + y, size.y - 1));
            tf_out_store(p, LAST_POINTS(LAST_END(state), p));
        }
        tf_out_end_together(bundle);
    }
}
