uniform vec4 mean;
uniform vec4 gain;

vec4 color(vec4 c) {
    return (c - mean) * gain;
}
