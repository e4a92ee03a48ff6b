// Paints scene.jpg, the picture in the demo and the docs: `make scene`.
const float SHORE = 0.3;
const vec2 SUN = vec2(1.1, 0.6);

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334677u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 2654435761u;
    return float((mixed ^ (mixed >> 15)) * 2246822519u) / 4294967295.0;
}

float smooth_noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), t.x), t.y);
}

float rough(vec2 at) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.005; weight *= 0.5) {
        sum += weight * smooth_noise(at);
        at = mat2(1.6, 1.2, -1.2, 1.6) * at + 7.0;
    }
    return sum;
}

vec3 sky(vec2 at) {
    vec3 rgb = mix(vec3(1.0, 0.74, 0.45), vec3(0.16, 0.38, 0.72), smoothstep(0.4, 1.0, at.y));
    float from_sun = distance(at, SUN);
    rgb += vec3(0.5, 0.35, 0.12) * exp(-7.0 * from_sun) + step(from_sun, 0.035);
    vec2 above = vec2(at.x - 0.7, 1.0) / (at.y - 0.1) * vec2(2.2, 4.5);
    float cloud = rough(above);
    vec3 lit = mix(vec3(1.0, 0.92, 0.82), vec3(0.5, 0.46, 0.6), smoothstep(0.55, 0.78, cloud));
    return mix(rgb, lit, 0.9 * smoothstep(0.52, 0.62, cloud) * smoothstep(0.5, 0.7, at.y));
}

vec3 ridges(vec2 at, vec3 rgb) {
    for (float near = 0.0; near < 3.0; near++) {
        float crest = SHORE + (0.62 - 0.17 * near) * (rough(vec2(at.x * 2.3, 9.0 * near + 4.0)) - 0.14);
        vec2 face = at * vec2(15.0, 9.0) + 30.0 * near;
        float slope = 9.0 * (rough(face) - rough(face + vec2(0.08, 0.03)));
        float snow = step(0.5 + near + 0.12 * rough(face * 1.7), at.y + 0.04 * slope);
        vec3 ground = mix(mix(vec3(0.42, 0.36, 0.46), vec3(0.1, 0.24, 0.12), near / 2.0), vec3(0.95), snow);
        vec3 hazy = mix(ground * (0.9 + 0.55 * slope), vec3(0.8, 0.66, 0.62), 0.25 - 0.12 * near);
        if (at.y < crest) rgb = hazy;
    }
    return rgb;
}

vec3 balloon(vec2 at, vec2 centre, float radius, vec3 one, vec3 other, vec3 rgb) {
    vec2 q = (at - centre) / radius;
    if (abs(q.x) < 0.13 && abs(q.y + 1.56) < 0.09) return vec3(0.3, 0.17, 0.08) * (1.0 + 3.0 * q.x);
    if (abs(q.y + 1.38) < 0.1 && abs(abs(q.x) - 0.17 - 0.6 * (q.y + 1.38)) < 0.012) return vec3(0.1);
    float half_width = q.y > -0.6 ? sqrt(max(1.0 - q.y * q.y, 0.0)) : 0.8 + 0.8 * (q.y + 0.6);
    if (q.y < -1.3 || abs(q.x) >= half_width) return rgb;
    float gore = asin(q.x / half_width) * 3.2 + 0.5;
    vec3 cloth = (int(floor(gore)) & 1) == int(abs(q.y + 0.15) < 0.16) ? one : other;
    return cloth * (0.72 + 0.26 * q.x + 0.12 * q.y) * (0.85 + 0.8 * fract(gore) * (1.0 - fract(gore)));
}

vec3 above_water(vec2 at) {
    vec3 rgb = ridges(at, sky(at));
    rgb = balloon(at, vec2(0.4, 0.72), 0.18, vec3(1.0, 0.16, 0.12), vec3(1.1, 0.95, 0.3), rgb);
    rgb = balloon(at, vec2(0.82, 0.6), 0.08, vec3(0.05, 0.55, 0.75), vec3(1.1), rgb);
    return balloon(at, vec2(1.3, 0.82), 0.055, vec3(0.55, 0.2, 0.7), vec3(1.1, 0.6, 0.2), rgb);
}

vec4 pixel(ivec2 p) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 place = vec2(p) + 0.25 + 0.5 * vec2(i & 1, i >> 1);
        vec2 at = vec2(place.x, float(tf_size().y) - place.y) / float(tf_size().y);
        float depth = max(SHORE - at.y, 0.0);
        float ripple = rough(vec2(at.x - 0.7, 2.5) * 2.5 / (depth + 0.12)) - 0.5;
        vec3 rgb = above_water(at + depth * vec2(0.15 * ripple, 2.5 + 0.6 * ripple));
        sum += clamp(depth > 0.0 ? rgb * vec3(0.62, 0.72, 0.8) + vec3(0.0, 0.03, 0.05) : rgb, 0.0, 1.0);
    }
    return vec4(sum / 4.0, 1.0);
}
