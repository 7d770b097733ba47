cmake_minimum_required(VERSION 3.21)
# No VERSION here: it would become that of a parent project that has none.
project(plenum LANGUAGES CXX
        DESCRIPTION "Header-only C++20 library for planning AI and HPC capacity")
file(STRINGS include/plenum/version.hpp plenum_VERSION REGEX "define PLENUM_VERSION_")
list(TRANSFORM plenum_VERSION REPLACE ".* " "")
list(JOIN plenum_VERSION "." plenum_VERSION)

option(PLENUM_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(PLENUM_BUILD_TESTS "Build the tests, and the examples that they run" ${PROJECT_IS_TOP_LEVEL})
option(PLENUM_INSTALL "Install the headers and the package files" ${PROJECT_IS_TOP_LEVEL})

# A parent project may have its own.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
if(NOT TARGET fmt::fmt)
  find_package(fmt 9 CONFIG REQUIRED)
endif()

add_library(plenum INTERFACE)
add_library(plenum::plenum ALIAS plenum)
target_compile_features(plenum INTERFACE cxx_std_20)
target_include_directories(plenum INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(plenum INTERFACE Boost::headers fmt::fmt)

if(PLENUM_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/plenum)
  file(CONFIGURE OUTPUT plenumConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
if(NOT TARGET Boost::headers)
  find_dependency(Boost 1.74 CONFIG)
endif()
if(NOT TARGET fmt::fmt)
  find_dependency(fmt 9 CONFIG)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/plenumTargets.cmake")
]])
  # Every release keeps the earlier ones' API.
  write_basic_package_version_file(plenumConfigVersion.cmake VERSION ${plenum_VERSION}
                                   COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  install(TARGETS plenum EXPORT plenumTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT plenumTargets NAMESPACE plenum:: DESTINATION ${package_dir})
  install(FILES ${PROJECT_BINARY_DIR}/plenumConfig.cmake
                ${PROJECT_BINARY_DIR}/plenumConfigVersion.cmake DESTINATION ${package_dir})
  install(DIRECTORY include/plenum TYPE INCLUDE)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/plenum)

  # Relative, so that the installed tree can move. Boost has no .pc file.
  file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(CONFIGURE OUTPUT plenum.pc @ONLY CONTENT [[
includedir=${pcfiledir}/@headers@

Name: plenum
Description: @PROJECT_DESCRIPTION@
Version: @plenum_VERSION@
Requires: fmt >= 9
Cflags: -I${includedir}
]])
  install(FILES ${PROJECT_BINARY_DIR}/plenum.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

  if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_VERSION ${plenum_VERSION})
    set(CPACK_PACKAGE_FILE_NAME plenum-${plenum_VERSION})
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES /[.]git/ ${PROJECT_SOURCE_DIR}/build/ ${PROJECT_BINARY_DIR}/)
    include(CPack)
  endif()
endif()

if(PLENUM_BUILD_EXAMPLES OR PLENUM_BUILD_TESTS)
  option(PLENUM_WERROR "Treat warnings in the examples and tests as errors" OFF)
  option(PLENUM_SANITIZE "Build the examples and tests with AddressSanitizer and UBSan" OFF)
  option(PLENUM_SINGLE_HEADER "Build the examples and tests from the single header" OFF)
  find_package(Threads REQUIRED)
  link_libraries(Threads::Threads)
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
  if(NOT DEFINED PLENUM_OPTIMISE AND NOT PLENUM_SANITIZE)
    set(PLENUM_OPTIMISE -O1)
  endif()
  set(PLENUM_HEADERS ${PROJECT_SOURCE_DIR}/include)
  if(PLENUM_SINGLE_HEADER)
    include(single_include/forward.cmake)
  endif()
  add_subdirectory(examples)
endif()

if(PLENUM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
