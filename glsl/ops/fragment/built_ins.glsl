// What a fragment shader has and a compute shader lacks.
vec4 tf_frag_coord;
vec4 tf_frag_data[1];
vec4 tf_tex_coord[1];
bool tf_discarded;

// No image has mipmaps, so a bias or a level changes nothing.
vec4 texture2D(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
vec4 texture2D(sampler2D image, vec2 uv, float bias) { return texture2D(image, uv); }
vec4 texture2DLod(sampler2D image, vec2 uv, float level) { return texture2D(image, uv); }
vec4 texture2DProj(sampler2D image, vec3 uvq) { return texture2D(image, uvq.xy / uvq.z); }
vec4 texture2DProj(sampler2D image, vec4 uvq) { return texture2D(image, uvq.xy / uvq.w); }

// These follow: the varyings at a place, and the user's shader with the colour that it gives.
void tf_interpolate(vec2 uv);
vec4 tf_run_fragment();

vec4 tf_shade(ivec2 fragment) {
    tf_frag_coord = vec4(vec2(fragment) + 0.5, 0.5, 1.0);
    tf_tex_coord[0] = vec4(tf_frag_coord.xy / vec2(tf_size()), 0.0, 1.0);
    tf_frag_data[0] = vec4(0.0);
    tf_discarded = false;
    tf_interpolate(tf_tex_coord[0].xy);
    vec4 c = tf_run_fragment();
    return tf_discarded ? vec4(0.0) : c;
}
