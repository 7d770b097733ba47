find_package(doctest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(range-v3 CONFIG REQUIRED)
find_library(GLPK glpk REQUIRED)
# The system's interpreter is the one that sees Debian's Python packages.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 3.9 REQUIRED)

set(PLENUM_DATA "" CACHE PATH "Folder of measurements; the checks that need it skip without it")

include_directories(${CMAKE_CURRENT_SOURCE_DIR})
link_libraries(plenum::plenum nlohmann_json::nlohmann_json range-v3::range-v3)

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest rapidcheck)

function(plenum_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(environment
      PLENUM_DATA=${PLENUM_DATA} PLENUM_BUILD=${PROJECT_BINARY_DIR} CXX=${CMAKE_CXX_COMPILER}
      PLENUM_HEADERS=${PLENUM_HEADERS} PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
      PYTHONDONTWRITEBYTECODE=1 RC_PARAMS=seed=1)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

# The *_test.cpp files of a program are one translation unit, so that the headers are parsed once.
# Two programs are quickest from scratch. One for each folder rebuilds soonest after an edit.
option(PLENUM_TESTS_BY_FOLDER "Build the unit tests of each folder as a program of its own" OFF)
set(model_folders units math capacity hardware facility workloads cost catalog site_file)

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(folder IN LISTS folders)
  if(PLENUM_TESTS_BY_FOLDER)
    set(program ${folder}_tests)
  elseif(folder IN_LIST model_folders)
    set(program model_tests)
  else()
    set(program operation_tests)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    if(NOT TARGET ${program})
      add_executable(${program})
      set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
      target_link_libraries(${program} PRIVATE test_main site_file ${GLPK})
    endif()
    target_sources(${program} PRIVATE ${sources})
    plenum_add_test(${folder} ${program} --source-file=${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*)
  endif()
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*_test.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    plenum_add_test(${folder}/${name} ${Python3_EXECUTABLE} ${script})
  endforeach()
endforeach()

# Otherwise compatibility/programs_test.py builds them, against the installed package.
if(PLENUM_SINGLE_HEADER)
  add_subdirectory(compatibility)
endif()

function(plenum_add_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE ${PLENUM_OPTIMISE})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS validation/*_command.cpp)
plenum_add_program(validate validation/validate.cpp ${sources})

# Built on request.
file(GLOB sources CONFIGURE_DEPENDS benchmarks/*_benchmark.cpp)
if(sources)
  plenum_add_program(run_benchmarks EXCLUDE_FROM_ALL ${sources})
  target_compile_options(run_benchmarks PRIVATE -O2)
  target_link_libraries(run_benchmarks PRIVATE benchmark::benchmark_main)
endif()

plenum_add_program(large_log EXCLUDE_FROM_ALL benchmarks/large_log.cpp)
target_compile_options(large_log PRIVATE -O2)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzz EXCLUDE_FROM_ALL fuzz/fuzz.cpp)
  target_compile_definitions(fuzz PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(fuzz PRIVATE -O1 -g1 -fsanitize=fuzzer,address,undefined
                                      -fno-sanitize-recover=all)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
endif()

add_custom_target(fits)
file(GLOB sources CONFIGURE_DEPENDS validation/fit_*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  plenum_add_program(${name} EXCLUDE_FROM_ALL ${source})
  add_dependencies(fits ${name})
endforeach()
