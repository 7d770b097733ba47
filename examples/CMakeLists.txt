find_package(CLI11 CONFIG REQUIRED)

add_subdirectory(site_file)

# Each folder with a main.cpp is one program, named after the folder.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE PLENUM_EXAMPLE_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_link_libraries(${name} PRIVATE plenum::plenum CLI11::CLI11)
endforeach()

target_compile_options(cluster_review PRIVATE ${PLENUM_OPTIMISE})
target_link_libraries(cluster_review PRIVATE site_file)
target_link_libraries(hall_check PRIVATE site_file)
