cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(texelflow 0.1 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

add_executable(game main.c scene.c)
target_link_libraries(game texelflow::static glfw OpenGL::OpenGL)
