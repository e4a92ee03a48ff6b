// mpv's names for one bound texture.
uniform sampler2D NAME_raw;
uniform vec2 NAME_size;
uniform vec2 NAME_pt;
uniform vec2 NAME_off;
#define NAME_mul 1.0
#define NAME_rot mat2(1.0)
#define NAME_map(id) (tf_result_place(vec2(id)) + NAME_pt * NAME_off)
#define NAME_pos NAME_map(tf_result_pixel)
#define NAME_tex(place) textureLod(NAME_raw, place, 0.0)
#define NAME_texOff(offset) tf_read_near(NAME_raw, IS_ALIGNED, NAME_pos + NAME_pt * vec2(offset), vec2(offset))
#define NAME_gather(place, channel) textureGather(NAME_raw, place, channel)
