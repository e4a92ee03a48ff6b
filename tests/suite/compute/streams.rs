//! The sort of what does not fit in memory, in the library and on the command line.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use bytemuck::{cast_slice, pod_collect_to_vec};
use texelflow::batch::Sort;
use texelflow::{Gpu, Key};

use super::{assert_same, noise};
use crate::support::{gpu, texelflow};

const LEAST_MEMORY: u64 = 512 << 10;

fn sorted<T: Key>(gpu: &Gpu, sort: Sort<T>, items: &[T]) -> Vec<T> {
    let mut output = Vec::new();
    let count = sort.memory(LEAST_MEMORY).run(gpu, cast_slice(items), &mut output).unwrap();
    assert_eq!(count as usize * size_of::<T>(), output.len());
    pod_collect_to_vec(&output)
}

#[test]
fn streams_sort_stably_through_one_chunk_one_merge_and_several() {
    let (gpu, key) = (gpu(), |item: &i64| item >> 56);
    let by_key = || Sort::default().key_mask(0xff << 56);
    // A chunk holds 8,192 of these in software and twice that on a GPU.
    for len in [0, 1, 8192, 16_384, 16_385, 140_000] {
        let mut items = noise(len, |bits| if bits % 3 == 0 { 0 } else { bits as i64 });
        let (all, firsts) = (
            sorted(&gpu, by_key(), &items),
            sorted(&gpu, by_key().unique(true).drop_zeros(true), &items),
        );
        items.sort_by_key(key);
        assert_same(&all, &items);
        items.retain(|&item| item != 0);
        items.dedup_by_key(|item| key(item));
        assert_same(&firsts, &items);
    }
}

#[test]
fn sorted_reversed_and_repeated_streams_sort() {
    let gpu = gpu();
    let rising: Vec<f32> = (-20_000..20_000).map(|it| it as f32).collect();
    let falling: Vec<f32> = rising.iter().copied().rev().collect();
    assert_same(&sorted(&gpu, Sort::default(), &falling), &rising);
    assert_same(&sorted(&gpu, Sort::default().unique(true), &rising.repeat(3)), &rising);
    assert_same(&sorted(&gpu, Sort::default().drop_zeros(true), &[0u32; 40_000]), &[]);
}

#[test]
fn a_stream_that_ends_mid_item_writes_nothing() {
    let mut output = Vec::new();
    let failure = Sort::<u64>::default().run(&gpu(), &[1; 19][..], &mut output).unwrap_err();
    assert_eq!(failure.to_string(), "the input ends 3 bytes into an item of 8");
    assert!(output.is_empty());
}

/// Sorts by the top byte in 4 MiB, and gives the result and the command's peak memory.
fn sort_measured(folder: &Path, items: &[u64]) -> (Vec<u64>, usize) {
    fs::write(folder.join("in"), cast_slice(items)).unwrap();
    let arguments =
        "sort in -o - --type u64 --key-mask 0xFF00_0000_0000_0000 --memory 4MiB --temp-dir .";
    let mut command = texelflow();
    command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdout, mut bytes) = (child.stdout.take().unwrap(), vec![0; size_of_val(items)]);
    // More than a pipe holds is left unread, so the process is still there to be asked.
    let (most, rest) = bytes.split_at_mut(size_of_val(items) - 200_000);
    stdout.read_exact(most).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    stdout.read_exact(rest).unwrap();
    assert!(child.wait().unwrap().success());
    let field = |name| status.split_once(name).and_then(|it| it.1.split_whitespace().next());
    let kibibytes: usize = field("VmHWM:").or(field("VmRSS:")).unwrap().parse().unwrap();
    (pod_collect_to_vec(&bytes), kibibytes << 10)
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_ten_times_the_memory_sorts_within_it() {
    let (folder, memory) = (tempfile::tempdir().unwrap(), 4 << 20);
    let items = noise(10 * memory / 8, |bits| bits);
    // A small file shows what the driver takes, whatever the data.
    let (_, overhead) = sort_measured(folder.path(), &items[..70_000]);
    let (found, peak) = sort_measured(folder.path(), &items);
    let mut by_top_byte = vec![Vec::new(); 256];
    items.iter().for_each(|&item| by_top_byte[(item >> 56) as usize].push(item));
    assert_same(&found, &by_top_byte.concat());
    assert!(peak < overhead + 2 * memory, "{peak} bytes, of which {overhead} are overhead");
}

fn sort_in(folder: &Path, mut command: Command, arguments: &str) -> Output {
    command.current_dir(folder).arg("sort").args(arguments.split(' ')).output().unwrap()
}

#[test]
fn the_command_drops_zeros_and_repeats() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), cast_slice(&[3, 0, -7, 3, 1])).unwrap();
    let outcome = sort_in(folder.path(), texelflow(), "in -o out --type i32 --unique --drop-zeros");
    assert!(outcome.status.success());
    assert_eq!(fs::read(folder.path().join("out")).unwrap(), cast_slice::<i32, u8>(&[-7, 1, 3]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_behind_standard_output_keeps_its_contents() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    fs::write(folder.path().join("in"), "bbbbaaaa").unwrap();
    fs::write(&log, "old ").unwrap();
    // A link of our own stands in for `/dev/stdout`, which a fault could replace.
    std::os::unix::fs::symlink("/dev/fd/1", folder.path().join("stdout")).unwrap();
    let mut command = texelflow();
    command.stdout(fs::File::options().append(true).open(&log).unwrap());
    assert!(sort_in(folder.path(), command, "in -o stdout --type u32").status.success());
    assert_eq!(fs::read_to_string(log).unwrap(), "old aaaabbbb");
}

#[test]
#[cfg(target_os = "linux")]
fn failures_are_named_and_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), vec![1; 1_200_004]).unwrap();
    // A limit on the size of files stands in for a disk that fills while the runs are written.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1024; exec "$@""#, "sh"]);
    limited.arg(texelflow().get_program());
    for (command, arguments, status, cause) in [
        (texelflow(), "in -o out --type u64", 1, "it ends 4 bytes into an item of 8"),
        (texelflow(), "in -o /dev/full --type u32 --key-mask 0", 1, "No space left on device"),
        (
            limited,
            "in -o out --type u32 --key-mask 0 --memory 1M",
            1,
            "cannot write a temporary file",
        ),
        (
            texelflow(),
            "in -o out --type u32 --temp-dir none",
            1,
            "none: cannot make a temporary file: the folder does not exist",
        ),
        (texelflow(), "in -o ./in --type u32", 2, "would replace this input"),
        (texelflow(), "in -o out --type u32 --key-mask 1ffffffff", 2, "wider than an item"),
        (texelflow(), "in -o out --type u32 --memory 100", 2, "at least 512 KiB"),
    ] {
        let outcome = sort_in(folder.path(), command, arguments);
        let said = String::from_utf8_lossy(&outcome.stderr);
        assert!(
            outcome.status.code() == Some(status) && said.contains(cause),
            "{arguments}: {said}"
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{arguments}");
    }
}
