// What the Interactive Shader Format gives a shader.
uniform int PASSINDEX;
uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform int FRAMEINDEX;

// The year, the month, the day and the seconds into it, at time 0.
uniform vec4 tf_date;
#define DATE (tf_date + vec4(0.0, 0.0, 0.0, TIME))

vec2 isf_FragNormCoord;
void isf_vertShaderInit() {}

vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) { return texture2D(image, uv); }
vec4 IMG_PIXEL(sampler2D image, vec2 place) { return texture2D(image, place / IMG_SIZE(image)); }
vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture2D(image, isf_FragNormCoord); }
vec4 IMG_THIS_PIXEL(sampler2D image) { return IMG_THIS_NORM_PIXEL(image); }

// The names of the format's first version.
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit

#if TF_HAS_VERTEX_SHADER
vec4 tf_vertex_position;
vec4 ftransform() { return vec4(0.0); }

// This follows: it runs the vertex shader, and blends each of its varyings.
void tf_run_vertex(bool tf_is_first, float tf_weight);
#define TF_BLEND(to, from) to = tf_is_first ? tf_weight * from : to + tf_weight * from;
#define TF_BLEND_ARRAY(to, from) for (int tf_i = 0; tf_i < to.length(); tf_i++) TF_BLEND(to[tf_i], from[tf_i])

// The vertex shader runs at the four corners, as in any other host.
void tf_interpolate(vec2 uv) {
    vec2 blended = vec2(0.0);
    TF_UNROLL for (int tf_corner = 0; tf_corner < 4; tf_corner++) {
        isf_FragNormCoord = vec2(tf_corner % 2, tf_corner / 2);
        float weight = (tf_corner % 2 == 1 ? uv.x : 1.0 - uv.x) * (tf_corner / 2 == 1 ? uv.y : 1.0 - uv.y);
        tf_run_vertex(tf_corner == 0, weight);
        blended += weight * isf_FragNormCoord;
    }
    isf_FragNormCoord = blended;
}
#else
void tf_interpolate(vec2 uv) {
    isf_FragNormCoord = uv;
}
#endif
