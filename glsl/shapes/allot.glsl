// From the count of each grade to where it starts in the list. Whole grades are kept or dropped, so
// the order in which points are found changes nothing. The noisier the picture, the more are dropped.
layout(std430) writeonly buffer Lengths { uint lengths[]; };

// The most points of strong grades, and with weak ones among them.
uniform uvec2 most;
uniform uint level;

void main() {
    if (gl_LocalInvocationIndex > 0u) return;
    uint end = 0u, kept = 0u;
    for (int grade = 0; grade < GRADES; grade++) {
        uint count = cursors[grade];
        cursors[grade] = end;
        end += count;
        if (end <= (grade < STRONG_GRADES ? most.x : most.y)) kept = end;
    }
    room = kept;
    lengths[level] = kept;
}
