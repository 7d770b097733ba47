cmake_minimum_required(VERSION 3.21)
project(plenum VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Header-only C++20 library for planning AI and HPC capacity")

option(PLENUM_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(PLENUM_BUILD_TESTS "Build the tests, and the examples that they run" ${PROJECT_IS_TOP_LEVEL})
option(PLENUM_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(range-v3 CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_library(plenum INTERFACE)
add_library(plenum::plenum ALIAS plenum)
target_compile_features(plenum INTERFACE cxx_std_20)
target_include_directories(plenum INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(plenum INTERFACE Boost::headers fmt::fmt range-v3::range-v3 Threads::Threads)

if(PLENUM_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/plenum)
  file(CONFIGURE OUTPUT plenumConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74 CONFIG)
find_dependency(fmt 9 CONFIG)
find_dependency(range-v3 CONFIG)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/plenumTargets.cmake")
]])
  # Every release keeps the earlier ones' API.
  write_basic_package_version_file(plenumConfigVersion.cmake
                                   COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  install(TARGETS plenum EXPORT plenumTargets)
  install(EXPORT plenumTargets NAMESPACE plenum:: DESTINATION ${package_dir})
  install(FILES ${PROJECT_BINARY_DIR}/plenumConfig.cmake
                ${PROJECT_BINARY_DIR}/plenumConfigVersion.cmake DESTINATION ${package_dir})
  install(DIRECTORY include/plenum TYPE INCLUDE)
  install(FILES LICENSE TYPE DOC)
endif()

if(PLENUM_BUILD_EXAMPLES OR PLENUM_BUILD_TESTS)
  option(PLENUM_WERROR "Treat warnings in the examples and tests as errors" OFF)
  option(PLENUM_SANITIZE "Build the examples and tests with AddressSanitizer and UBSan" OFF)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(PLENUM_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  add_compile_options(${PLENUM_WARNINGS} $<$<BOOL:${PLENUM_WERROR}>:-Werror>)
  if(PLENUM_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
  endif()
  # For the programs that work through long logs. The rest would only build slower.
  if(NOT DEFINED PLENUM_OPTIMISE)
    set(PLENUM_OPTIMISE $<IF:$<BOOL:${PLENUM_SANITIZE}>,-O0,-O1>)
  endif()
  add_subdirectory(examples)
endif()

if(PLENUM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
