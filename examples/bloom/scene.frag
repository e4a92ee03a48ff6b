#version 430
// A lamp, far brighter than white, at the upper left of a dim wall.
in vec2 place;
out vec4 colour;

void main() {
    bool is_lamp = all(lessThan(abs(place - vec2(0.25, 0.75)), vec2(0.05)));
    colour = is_lamp ? vec4(6.0, 3.0, 1.5, 1.0) : vec4(0.2, 0.2, 0.2, 1.0);
}
