# The programs: wiring only.
pathfront_sources(helper_sources graphviz)
add_executable(pathfront-graphviz ${helper_sources})
target_link_libraries(pathfront-graphviz PRIVATE pathfront_helper PkgConfig::Graphviz)

pathfront_sources(z3_sources z3)
add_executable(pathfront-z3 ${z3_sources})
target_link_libraries(pathfront-z3 PRIVATE pathfront_analysis pathfront_helper PkgConfig::Z3 fmt::fmt)

add_executable(pathfront-picture picture/main.cpp)
target_link_libraries(pathfront-picture PRIVATE pathfront_diagram pathfront_helper Qt6::Gui)
add_dependencies(pathfront-picture pathfront-graphviz)

pathfront_sources(cli_sources cli)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(pathfront_cli STATIC ${cli_sources})
target_link_libraries(pathfront_cli PUBLIC pathfront_helper pathfront_system pathfront_formats pathfront_generate pathfront_study fmt::fmt)
add_executable(pathfront-cli cli/main.cpp)
target_link_libraries(pathfront-cli PRIVATE pathfront_cli CLI11::CLI11)
add_dependencies(pathfront-cli pathfront-graphviz pathfront-picture pathfront-z3)
add_executable(pathfront workbench/main.cpp)
target_link_libraries(pathfront PRIVATE pathfront_window)
add_dependencies(pathfront pathfront-graphviz pathfront-z3)
