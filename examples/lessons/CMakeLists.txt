link_libraries(plenum::plenum)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

# Each lesson is one program, named after its file and built on request. `lessons` builds them all.
add_custom_target(lessons)
file(GLOB lessons CONFIGURE_DEPENDS [0-9][0-9]_*.cpp)
foreach(lesson IN LISTS lessons)
  cmake_path(GET lesson STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${lesson})
  add_dependencies(lessons ${name})
endforeach()

if(PLENUM_BUILD_TESTS)
  add_subdirectory(course)
endif()
