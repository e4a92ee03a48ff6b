// Calls a Shadertoy shader. The site shows its result as opaque, and many leave alpha to chance.
void tf_interpolate(vec2 uv) {}

void main() {
    vec4 tf_colour = vec4(0.0);
    mainImage(tf_colour, tf_frag_coord.xy);
    tf_frag_data[0] = vec4(tf_colour.rgb, 1.0);
}
