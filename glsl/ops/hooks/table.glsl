// Reads a TEXTURE of one or three axes, or one that repeats, from an image of its slices.
struct tf_Table {
    ivec3 size;
    bool is_linear, wraps, mirrors;
};

vec4 tf_texelFetch(sampler2D image, tf_Table table, ivec3 p, int level) {
    ivec3 period = table.mirrors ? 2 * table.size : table.size;
    if (table.wraps || table.mirrors) p -= period * ivec3(floor((vec3(p) + 0.5) / vec3(period)));
    if (table.mirrors) p = min(p, period - 1 - p);
    p = clamp(p, ivec3(0), table.size - 1);
    return texelFetch(image, ivec2(p.x, p.y + p.z * table.size.y), 0);
}

vec4 tf_texture(sampler2D image, tf_Table table, vec3 uvw) {
    vec3 place = uvw * vec3(table.size);
    if (!table.is_linear) return tf_texelFetch(image, table, ivec3(floor(place)), 0);
    vec3 first = floor(place - 0.5);
    vec4 sum = vec4(0.0);
    TF_UNROLL for (int tf_corner = 0; tf_corner < 8; tf_corner++) {
        vec3 corner = first + vec3(tf_corner % 2, tf_corner / 2 % 2, tf_corner / 4);
        vec3 weights = 1.0 - abs(place - 0.5 - corner);
        sum += weights.x * weights.y * weights.z * tf_texelFetch(image, table, ivec3(corner), 0);
    }
    return sum;
}

vec4 tf_texelFetch(sampler2D image, tf_Table table, ivec2 p, int level) { return tf_texelFetch(image, table, ivec3(p, 0), 0); }
vec4 tf_texelFetch(sampler2D image, tf_Table table, int p, int level) { return tf_texelFetch(image, table, ivec3(p, 0, 0), 0); }
vec4 tf_texture(sampler2D image, tf_Table table, vec2 uv) { return tf_texture(image, table, vec3(uv, 0.5)); }
vec4 tf_texture(sampler2D image, tf_Table table, float u) { return tf_texture(image, table, vec3(u, 0.5, 0.5)); }
#define tf_textureLod(image, table, place, level) tf_texture(image, table, place)
#define tf_textureSize(image, sides, level) sides
