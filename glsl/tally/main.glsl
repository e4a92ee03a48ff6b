// Gives each pixel of the window to `add`, between the workgroup's `begin` and `end`.
void main() {
    ivec2 corner = tf_window.xy + ivec2(gl_WorkGroupID.xy) * SIDE;
    begin(corner);
    tf_sync();
    for (int y = int(gl_LocalInvocationID.y); y < SIDE; y += 16) {
        for (int x = int(gl_LocalInvocationID.x); x < SIDE; x += 16) {
            ivec2 p = corner + ivec2(x, y);
            if (all(lessThanEqual(p, tf_window.zw))) add(image_load(p), p);
        }
    }
    tf_sync();
    end();
}
