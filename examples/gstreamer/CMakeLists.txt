cmake_minimum_required(VERSION 3.16)
project(gsttexelflow C)

find_package(texelflow 0.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GST REQUIRED IMPORTED_TARGET gstreamer-gl-1.0 gstreamer-video-1.0)

add_library(gsttexelflow MODULE element.c)
target_link_libraries(gsttexelflow texelflow::texelflow PkgConfig::GST)
