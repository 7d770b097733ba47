find_package(tomlplusplus CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(site_file STATIC ${sources})
set_target_properties(site_file PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# It reads one small file, so optimising it would only slow the build.
target_compile_options(site_file PRIVATE -O0)
target_include_directories(site_file PUBLIC ..)
target_link_libraries(site_file PUBLIC plenum::plenum tomlplusplus::tomlplusplus
                      PRIVATE nlohmann_json::nlohmann_json)
