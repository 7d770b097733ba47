find_package(CLI11 CONFIG REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

add_subdirectory(lessons)
add_subdirectory(site_file)

include_directories(${CMAKE_CURRENT_SOURCE_DIR})
add_compile_definitions(PLENUM_EXAMPLE_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
link_libraries(plenum::plenum CLI11::CLI11)

# The parts that work through long logs are optimised, and build side by side. The rest is a library,
# so that the linker keeps the optimised copy of whatever they share.
add_library(review_files STATIC cluster_review/arguments.cpp cluster_review/records.cpp)
set_target_properties(review_files PROPERTIES UNITY_BUILD ON)
target_compile_options(review_files PRIVATE -O0)
target_link_libraries(review_files PUBLIC site_file)
add_executable(cluster_review cluster_review/main.cpp cluster_review/inputs.cpp)
target_compile_options(cluster_review PRIVATE ${PLENUM_OPTIMISE})
target_link_libraries(cluster_review PRIVATE review_files)

# Each other folder with a main.cpp is one program, named after the folder.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(TARGET ${name} OR (name STREQUAL "mpi_study" AND NOT MPI_FOUND))
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
endforeach()

target_link_libraries(hall_check PRIVATE site_file)
if(MPI_FOUND)
  target_link_libraries(mpi_study PRIVATE MPI::MPI_CXX)
endif()
