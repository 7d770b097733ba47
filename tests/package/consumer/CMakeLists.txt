# A user's project. It takes plenum from REPOSITORY or FOLDER if given one, or else as installed.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)
enable_testing()

if(OWN_LIBRARIES)
  foreach(target IN ITEMS Boost::headers fmt::fmt)
    add_library(${target} INTERFACE IMPORTED)
  endforeach()
  target_compile_definitions(fmt::fmt INTERFACE FROM_OWN_FMT)
endif()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(plenum GIT_REPOSITORY ${REPOSITORY} GIT_TAG release)
  FetchContent_MakeAvailable(plenum)
elseif(FOLDER)
  add_subdirectory(${FOLDER} plenum)
else()
  find_package(plenum ${VERSION} EXACT REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE plenum::plenum)
