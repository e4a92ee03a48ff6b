// Paints a disc at each of a list of places.

layout(std430) readonly buffer Places { vec2 places[]; };

uniform uint count;
uniform int radius;
uniform vec3 ink;

void main() {
    uint index = 256u * gl_WorkGroupID.x + gl_LocalInvocationIndex;
    if (index >= count) return;
    ivec2 middle = ivec2(floor(places[index]));
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            if (x * x + y * y <= radius * (radius + 1)) picture_store(middle + ivec2(x, y), vec4(ink, 1.0));
        }
    }
}
