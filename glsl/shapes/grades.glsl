// For each grade of strength, strongest first, the next place in the list; and the list's length.
layout(std430) buffer Grades {
    uint cursors[GRADES];
    uint room;
};
