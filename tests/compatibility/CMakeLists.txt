# A user's project: each folder with a main.cpp is a program written against the first release.
cmake_minimum_required(VERSION 3.21)
project(compatibility LANGUAGES CXX)

if(NOT TARGET plenum::plenum)
  find_package(plenum 0.1 REQUIRED)
endif()

file(GLOB mains RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH name)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE plenum::plenum)
endforeach()
