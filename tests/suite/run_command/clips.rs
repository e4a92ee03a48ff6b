//! Video files. ffmpeg makes them, and says what came out.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::Desk;
use crate::files::made::most_apart;
use crate::support::Random;

impl Desk {
    /// Runs `ffmpeg` or `ffprobe` with `words`, and gives what it prints.
    #[track_caller]
    pub fn tool(&self, program: &str, words: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(["-v", "error"]).args(words.split_whitespace());
        let ended = command.output().expect("ffmpeg, which `.ci/install ffmpeg` installs");
        assert!(ended.status.success(), "{words}: {}", String::from_utf8_lossy(&ended.stderr));
        ended.stdout
    }

    /// Makes a clip of so many frames of ffmpeg's test picture.
    pub fn put_clip(&self, name: &str, frames: u32, options: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let source =
            format!("-f lavfi -i testsrc=size=32x24:rate=10:duration={}", f64::from(frames) / 10.0);
        self.tool("ffmpeg", &format!("{source} {options} -y file:{name}"));
    }

    /// A lossless clip of raw frames, 10 a second, with these `tags` of their colour.
    fn put_frames(&self, name: &str, layout: &str, size: &str, frames: &[u8], tags: &str) {
        self.put("frames.raw", frames);
        let source = format!("-f rawvideo -pix_fmt {layout} -s {size} -r 10 {tags} -i frames.raw");
        self.tool("ffmpeg", &format!("{source} -c:v ffv1 -vf setsar=32/27 {tags} -y {name}"));
    }

    fn frames(&self, name: &str, options: &str) -> Vec<u8> {
        self.tool(
            "ffmpeg",
            &format!("-i file:{name} -fps_mode passthrough {options} -f rawvideo -"),
        )
    }

    pub fn probe(&self, name: &str, entries: &str) -> Value {
        let words = format!("-of json -show_entries {entries} file:{name}");
        serde_json::from_slice(&self.tool("ffprobe", &words)).unwrap()
    }
}

const PICTURE: &str = "stream=width,height,pix_fmt,sample_aspect_ratio,color_space,color_range,\
    color_primaries,color_transfer,chroma_location";

#[test]
fn every_sample_and_colour_tag_survives() {
    let desk = Desk::new();
    for (layout, size, samples, tags) in [
        ("yuv420p", "7x5", 59, "-colorspace smpte170m -color_range tv"),
        (
            "yuv420p",
            "8x6",
            72,
            "-colorspace bt709 -color_range pc -color_trc gamma28 -color_primaries bt709",
        ),
        ("yuv422p", "5x3", 33, "-colorspace bt470bg -color_range pc"),
        ("yuv444p", "3x3", 27, ""),
        (
            "yuv420p10le",
            "7x5",
            59,
            "-colorspace bt709 -color_range pc -chroma_sample_location topleft",
        ),
        ("yuv422p12le", "4x3", 24, "-colorspace bt2020nc -color_range tv -color_trc arib-std-b67"),
        ("bgra", "3x2", 24, "-colorspace rgb -color_range pc"),
    ] {
        // Most of these lie outside the cube of RGB.
        let bits = layout.split_once('p').and_then(|it| it.1.strip_suffix("le")?.parse().ok());
        let mut frames = Random(5).bytes(3 * samples * if bits.is_some() { 2 } else { 1 });
        if let Some::<u32>(bits) = bits {
            frames.iter_mut().skip(1).step_by(2).for_each(|high| *high >>= 16 - bits);
        }
        desk.put_frames("in.mkv", layout, size, &frames, tags);
        desk.expect("in.mkv -o out.mkv --codec ffv1", 0, "");
        assert_eq!(desk.frames("out.mkv", ""), frames, "{layout} {tags}");
        assert_eq!(desk.probe("out.mkv", PICTURE), desk.probe("in.mkv", PICTURE));
    }
}

#[test]
fn a_pipeline_sees_the_colours_that_the_tags_say() {
    let desk = Desk::new();
    // Each is 29, 188, 59, by the formulas of its standard.
    for ([y, u, v], tags) in [
        ([140, 87, 63], "-colorspace bt709 -color_range tv"),
        ([126, 90, 59], "-colorspace smpte170m -color_range pc"),
        ([135, 91, 62], "-colorspace bt2020nc -color_range tv"),
        ([124, 95, 67], ""),
    ] {
        desk.put_frames("in.mkv", "yuv420p", "2x2", &[y, y, y, y, u, v], tags);
        desk.expect("in.mkv -o out.mkv --codec png -p invert", 0, "");
        let found = desk.frames("out.mkv", "");
        assert!(most_apart(&found, &[226, 67, 196].repeat(4)) <= 1, "{tags}: {found:?}");
    }
    // Players would take an untagged clip of this size for BT.709.
    desk.put("wide", "resize 1280 height=2");
    desk.expect("in.mkv -o out.mkv --codec ffv1 -p @wide", 0, "");
    assert_eq!(desk.probe("out.mkv", PICTURE)["streams"][0]["color_space"], "smpte170m");
    // And one that was so wide, once it is narrow, for BT.601.
    desk.put_frames("wide.mkv", "yuv420p", "1280x2", &[128; 3840], "");
    desk.expect("wide.mkv -o out.mkv --codec ffv1 -p resize\t640", 0, "");
    assert_eq!(desk.probe("out.mkv", PICTURE)["streams"][0]["color_space"], "bt709");
}

#[test]
fn times_sound_subtitles_and_tags_survive() {
    let desk = Desk::new();
    desk.put("words.srt", "1\n00:00:00,200 --> 00:00:00,900\nHello\n");
    let streams = "-f lavfi -i sine=duration=1 -i words.srt -c:s mov_text -metadata title=Trip \
        -metadata:s:a language=fra -metadata:s:v language=deu -pix_fmt yuv420p -bf 0";
    let uneven =
        "-vf settb=1/90000,setpts=9000+N*N*1501 -fps_mode passthrough -enc_time_base:v 1/90000";
    let entries = "packet=pts_time:stream=codec_name,nb_frames:stream_tags=language:\
        format=duration:format_tags=title";
    for timing in [uneven, "-r 30000/1001"] {
        desk.put_clip("in.mp4", 12, &format!("{streams} {timing}"));
        desk.expect("in.mp4 -o out.mp4 --quality 100", 0, "");
        let [before, after] = ["in.mp4", "out.mp4"].map(|name| {
            let mut facts = desk.probe(name, entries);
            facts["packets"].as_array_mut().unwrap().sort_by_key(|it| it["pts_time"].to_string());
            let sound = desk.tool("ffmpeg", &format!("-i {name} -map a -c copy -f data -"));
            (facts, sound, desk.frames(name, ""))
        });
        assert_eq!(after.0, before.0);
        assert!(after.1 == before.1 && after.2 == before.2);
    }
    desk.expect("in.mp4 -o out.webm --strip", 0, "cannot hold its aac audio stream as it is");
    let facts = desk.probe("out.webm", "stream=codec_name:format_tags=title");
    let codecs =
        facts["streams"].as_array().unwrap().iter().map(|it| it["codec_name"].as_str().unwrap());
    assert!(
        codecs.eq(["vp9", "opus", "webvtt"]) && facts["format"]["tags"]["title"].is_null(),
        "{facts}"
    );
}

#[test]
fn a_turned_clip_keeps_its_shape_and_mistakes_are_named() {
    let desk = Desk::new();
    // An aspect of 0 is an unknown one.
    for (aspect, turned) in
        [("0", None), ("1001/999:max=1001", Some("999:1001")), ("4/3", Some("3:4"))]
    {
        desk.put_clip("in.mp4", 3, &format!("-pix_fmt yuv420p -vf setsar={aspect}"));
        desk.expect("in.mp4 -o turned.mp4 -p rotate", 0, "");
        let facts = desk.probe("turned.mp4", "stream=sample_aspect_ratio");
        assert_eq!(facts["streams"][0]["sample_aspect_ratio"].as_str(), turned);
    }

    desk.expect("in.mp4 -o out.mp4 -p threshold\t128", 0, "white is 1, not 255");
    desk.expect("in.mp4 -o out.mp4 -p flow", 2, "video needs colour");
    desk.put("moves.csv", "frame,crop.region\n2.0,\"24,0,16,16\"\n");
    let cropping = "in.mp4 -o out.mp4 -p crop\t0,0,16,16 --values moves.csv";
    desk.expect(cropping, 2, "frame 2: its values change the size from 16x16 to 8x16");

    desk.put("words.srt", "1\n00:00:00,000 --> 00:00:00,200\nHello\n");
    desk.tool("ffmpeg", "-i in.mp4 -i words.srt -c:v copy -c:s mov_text titled.mp4");
    desk.expect("titled.mp4 -o out.ts", 0, "subtitle stream, so that is left out");
    desk.put("frames", [0; 16]);
    desk.expect("frames --raw 2x2 -o bare.mp4", 0, "bare frames, whatever its name");
}

#[test]
fn no_picture_passes_unfiltered_and_what_is_left_out_is_named() {
    let desk = Desk::new();
    desk.put_clip("one.mp4", 2, "-pix_fmt yuv420p");
    desk.put_grey("cover.png", 9);
    let streams =
        "-map 0 -map 0 -map 1 -c copy -disposition:v:2 attached_pic -timecode 01:00:00:00";
    desk.tool("ffmpeg", &format!("-i one.mp4 -i cover.png {streams} in.mp4"));
    let messages = desk.expect("in.mp4 -o out.mp4 -p mosaic", 0, "its cover picture").messages;
    assert!(messages.contains("further video stream") && !messages.contains("data"), "{messages}");
    let streams = desk.probe("out.mp4", "stream=codec_type:stream_tags=timecode");
    assert_eq!(streams["streams"].to_string().matches("video").count(), 1, "{streams}");
    // At 10 frames a second, a frame's number has one digit.
    assert_eq!(streams["streams"][0]["tags"]["timecode"], "01:00:00:0");

    desk.put("track.bin", "a camera's positions");
    desk.tool("ffmpeg", "-i one.mp4 -f data -i track.bin -map 0 -map 1 -c copy in.ts");
    desk.expect("in.ts -o out.ts", 0, "in.ts: its data stream 1 is left out");
    desk.expect("in.ts -o out.ts --page 2", 2, "--page is for images");
}

#[test]
fn a_turned_clip_is_filtered_upright() {
    let desk = Desk::new();
    desk.put_clip("flat.mp4", 2, "-pix_fmt yuv420p -vf setsar=2");
    // The matrix of its track, a quarter turn in place of none.
    let matrix = |rows: [i32; 5]| rows.map(|it| (it << 16).to_be_bytes()).concat();
    let mut file = fs::read(desk.path("flat.mp4")).unwrap();
    let at = file.windows(4).position(|it| it == b"tkhd").unwrap() + 44;
    file[at..at + 20].copy_from_slice(&matrix([0, 1, 0, -1, 0]));
    desk.put("in.mp4", file);
    desk.expect("in.mp4 -o out.mp4 --quality 100", 0, "");
    assert_eq!(desk.frames("out.mp4", ""), desk.frames("in.mp4", ""));
    let picture = &desk.probe("out.mp4", PICTURE)["streams"][0];
    assert!(picture["width"] == 24 && picture["sample_aspect_ratio"] == "1:2", "{picture}");
}

#[test]
fn hdr_keeps_its_depth_tags_and_light_levels() {
    let desk = Desk::new();
    let levels = "master-display=G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50):max-cll=900,300";
    let tags = "-vf scale=64:64,format=yuv420p10le,\
        setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc=smpte2084";
    desk.put_clip("in.mp4", 2, &format!("{tags} -c:v libx265 -x265-params {levels}"));
    desk.expect("in.mp4 -o out.mp4", 0, "");
    let entries =
        format!("{PICTURE}:frame_side_data=red_x,white_point_y,min_luminance,max_content");
    let [before, after] = ["in.mp4", "out.mp4"].map(|name| desk.probe(name, &entries));
    // Side data of other kinds is listed as empty, and at places that differ.
    let light_levels = |facts: &Value| {
        let all = facts["frames"][0]["side_data_list"].as_array().unwrap().iter();
        all.map(Value::to_string).filter(|it| it != "{}").collect::<String>()
    };
    assert!(light_levels(&before).contains("900"));
    assert_eq!(light_levels(&after), light_levels(&before));
    for (tag, value) in before["streams"][0].as_object().unwrap() {
        assert_eq!(&after["streams"][0][tag], value, "{tag}");
    }
}

#[test]
fn the_usual_codec_takes_rgb_and_odd_sizes_and_heeds_the_quality() {
    let desk = Desk::new();
    desk.put_clip("in.gif", 3, "");
    desk.expect("in.gif -o good.mp4", 0, "");
    let picture = &desk.probe("good.mp4", PICTURE)["streams"][0];
    assert!(picture["pix_fmt"] == "yuv420p" && picture["color_space"] == "bt709", "{picture}");
    desk.expect("in.gif -o poor.mp4 --quality 10", 0, "");
    let [good, poor] =
        ["good.mp4", "poor.mp4"].map(|name| desk.path(name).metadata().unwrap().len());
    assert!(poor < good, "{poor} {good}");
    desk.put("odd", "crop 0,0,31,23");
    desk.expect("good.mp4 -o odd.mov -p @odd", 0, "31x23 is odd, so libx264 gets yuv444p");
}

#[test]
fn values_and_a_further_video_follow_the_frames() {
    let desk = Desk::new();
    desk.put_frames("in.mkv", "gray", "2x1", &[0; 12], "");
    desk.put("slow.raw", [10, 10, 20, 20]);
    desk.tool("ffmpeg", "-f rawvideo -pix_fmt gray -s 2x1 -r 5 -i slow.raw -c:v ffv1 slow.mkv");
    desk.put("pipeline", "blend with=slow mode=add | invert region=0,0,0,0");
    let csv = "\u{feff}frame, invert.region ,blend.opacity\r\n5,,0.5\r\n1,\"0,0,1,1\",\r\n\r\n3,\"1,0,1,1\"\r\n,,\r\n";
    desk.put("values.csv", csv);
    desk.expect(
        "in.mkv -o out.mkv --codec ffv1 --input slow=slow.mkv -p @pipeline --values values.csv",
        0,
        "",
    );
    let reds: Vec<_> = desk.frames("out.mkv", "-pix_fmt rgb24").into_iter().step_by(3).collect();
    assert_eq!(reds, [10, 10, 245, 10, 235, 20, 20, 235, 20, 235, 10, 245]);

    for (csv, cause) in [
        ("frame;blend.opacity\n0;1", "bad.csv:1: the columns must be `frame`"),
        ("frame,invert.region\n0,0,0,1,1", "bad.csv:2: there are more cells than columns"),
        ("frame,blend.opacity\n0,1\n90,7", "bad.csv:3: blend: `opacity` must be"),
        ("frame,blend.opacity\n1,1\n1,0", "bad.csv:3: frame 1 has a value"),
        ("frame,blend.opacity\n0.5,1", "bad.csv:2: `0.5` is no frame's number"),
    ] {
        desk.put("bad.csv", csv);
        desk.expect(
            "in.mkv -o bad.mkv --input slow=slow.mkv -p @pipeline --values bad.csv",
            2,
            cause,
        );
    }
}

#[test]
fn a_luma_hook_gets_the_planes_of_the_clip() {
    let desk = Desk::new();
    let frame = Random(1).bytes(24);
    desk.put_frames("in.mkv", "yuv420p", "4x4", &frame, "-colorspace bt709");
    let hooks = "//!HOOK LUMA\n//!BIND HOOKED\nvec4 hook() { return 1.0 - HOOKED_texOff(0); }
        //!HOOK CHROMA\n//!BIND HOOKED\nvec4 hook() { return HOOKED_tex(vec2(0)).grba + HOOKED_size.x / 255.0; }";
    desk.put("a.hook", hooks);
    desk.put("pipeline", "shader a.hook");
    desk.expect("in.mkv -o out.mkv --codec ffv1 -p @pipeline", 0, "");
    let luma = frame[..16].iter().map(|sample| !sample).collect();
    assert_eq!(
        desk.frames("out.mkv", ""),
        [luma, vec![frame[20] + 2; 4], vec![frame[16] + 2; 4]].concat()
    );
}

#[test]
fn a_folder_gives_its_videos_unless_it_has_images() {
    let desk = Desk::new();
    desk.put_clip("clips/2024/a.mkv", 2, "");
    desk.put_clip("clips/b.flv", 2, "");
    desk.put("clips/bad.mp4", "no video");
    desk.expect("clips -o out", 1, "1 of 3 files failed");
    assert_eq!(desk.files_in("out"), ["2024/a.mkv", "b.mp4"]);
    fs::remove_file(desk.path("clips/bad.mp4")).unwrap();
    desk.put_grey("clips/still.png", 9);
    desk.expect("clips -o stills", 0, "not images are left out: 2");
    desk.expect("clips -o out --format mp4 --skip-existing", 0, "not videos are left out: 1");
    assert_eq!(desk.files_in("out"), ["2024/a.mkv", "2024/a.mp4", "b.mp4"]);
    desk.expect("clips/b.flv clips/2024/a.mkv -o one.mp4", 2, "name a folder");
}

#[test]
fn a_name_is_only_a_name() {
    let desk = Desk::new();
    for name in ["-y.mkv", "pipe:0.mkv", "concat:a|b%d;$(c)'.mkv"] {
        desk.put_clip(name, 2, "");
        desk.expect(&format!("--output={name}.mkv -- {name}"), 0, "");
        assert_eq!(desk.frames(&format!("{name}.mkv"), "-pix_fmt gray").len(), 2 * 32 * 24);
    }
}
