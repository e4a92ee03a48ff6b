// CUB's side of rows_arrays.py. With no scratch, each function only says how much it needs.
#include <cstdint>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

struct Odd {
    __device__ bool operator()(uint32_t item) const { return item & 1; }
};

extern "C" {

int sort_u32(void *scratch, size_t *bytes, int count, uint32_t *in, uint32_t *out) {
    return cub::DeviceRadixSort::SortKeys(scratch, *bytes, in, out, count);
}

int sort_u64(void *scratch, size_t *bytes, int count, uint64_t *in, uint64_t *out) {
    return cub::DeviceRadixSort::SortKeys(scratch, *bytes, in, out, count);
}

int sort_pairs(void *scratch, size_t *bytes, int count, uint32_t *in, uint32_t *out,
               uint32_t *payload, uint32_t *sorted_keys) {
    return cub::DeviceRadixSort::SortPairs(scratch, *bytes, in, sorted_keys, payload, out, count);
}

int scan(void *scratch, size_t *bytes, int count, uint32_t *in, uint32_t *out) {
    return cub::DeviceScan::InclusiveSum(scratch, *bytes, in, out, count);
}

int select_odd(void *scratch, size_t *bytes, int count, uint32_t *in, uint32_t *out, int *kept) {
    return cub::DeviceSelect::If(scratch, *bytes, in, out, kept, count, Odd{});
}
}
