// Filters an OpenCV matrix, and then one rectangle of it, where they lie.
//
//   c++ opencv.cpp $(pkg-config --cflags --libs texelflow opencv4) -o opencv && ./opencv out.png

#include <memory>
#include <opencv2/core.hpp>

#include "check.h"

using Image = std::unique_ptr<txf_image, decltype(&txf_image_free)>;

static txf_desc describe(const cv::Mat &mat) {
    CV_Assert(mat.channels() <= 4);
    CV_Assert(mat.depth() == CV_8U || mat.depth() == CV_16U || mat.depth() == CV_32F);
    const txf_layout by_channels[] = {TXF_GREY, TXF_GREY_ALPHA, TXF_BGR, TXF_BGRA};
    txf_desc desc{};
    desc.width = mat.cols;
    desc.height = mat.rows;
    desc.layout = by_channels[mat.channels() - 1];
    desc.depth = mat.depth() == CV_8U ? TXF_U8 : mat.depth() == CV_16U ? TXF_U16 : TXF_F32;
    desc.stride = mat.step;
    return desc;
}

// From its first byte to its last. In a rectangle, the rest of each row lies between.
static size_t span(const cv::Mat &mat) {
    return mat.step * (mat.rows - 1) + mat.elemSize() * mat.cols;
}

static Image upload(const txf_gpu *gpu, const cv::Mat &mat) {
    txf_desc desc = describe(mat);
    txf_image *image;
    check(txf_image_create(gpu, &desc, &image));
    check(txf_image_upload(image, &desc, mat.data, span(mat)));
    return {image, txf_image_free};
}

static void filter(const txf_gpu *gpu, const char *pipeline, cv::Mat mat) {
    txf_desc desc = describe(mat);
    txf_image *result;
    check(txf_run(gpu, pipeline, upload(gpu, mat).get(), &result));
    check(txf_image_download(result, &desc, mat.data, span(mat)));
    txf_image_free(result);
}

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: opencv OUTPUT\n", stderr), 2;
    cv::Mat3b picture(200, 255);
    picture.forEach([](cv::Vec3b &bgr, const int *at) { bgr = cv::Vec3b(40, at[0], at[1]); });

    txf_gpu *gpu;
    check(txf_gpu_headless(TXF_ANY_DEVICE, &gpu));
    filter(gpu, "invert", picture);
    filter(gpu, "mosaic 15", picture(cv::Rect(30, 45, 105, 60)));
    check(txf_image_save(upload(gpu, picture).get(), argv[1]));
    txf_gpu_free(gpu);
}
