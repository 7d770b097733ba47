link_libraries(plenum::plenum)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

# Each lesson is one program, named after its file.
file(GLOB lessons CONFIGURE_DEPENDS [0-9][0-9]_*.cpp)
foreach(lesson IN LISTS lessons)
  cmake_path(GET lesson STEM name)
  add_executable(${name} ${lesson})
endforeach()

# tests/examples/course_test.py checks the charts of docs/course/ against those that this draws.
add_executable(course_charts charts/main.cpp)
