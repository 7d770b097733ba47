# For the tests, the lessons, the answers to their exercises and their charts are one translation
# unit, so that the headers are parsed once.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
set(folder ${PROJECT_SOURCE_DIR}/docs/course)
set(joined ${CMAKE_CURRENT_BINARY_DIR}/lessons.inc)
file(GLOB pages CONFIGURE_DEPENDS ${folder}/[0-9][0-9]_*.md)
add_custom_command(OUTPUT ${joined} DEPENDS join.py ${lessons} ${pages} VERBATIM
                   COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/join.py ${joined})

add_executable(course main.cpp ${joined})
target_include_directories(course PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_custom_target(refresh_course VERBATIM
                  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/refresh.py
                          $<TARGET_FILE:course> ${folder})
add_dependencies(refresh_course course)
