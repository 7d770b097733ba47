# A user's project, built against an installed plenum.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

find_package(plenum REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE plenum::plenum)
