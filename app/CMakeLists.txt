# The programs: wiring only.
pathfront_sources(helper_sources graphviz)
add_executable(pathfront-graphviz ${helper_sources})
target_link_libraries(pathfront-graphviz PRIVATE pathfront_graphviz PkgConfig::Graphviz)

add_executable(pathfront-picture picture/main.cpp)
target_link_libraries(pathfront-picture PRIVATE pathfront_report Qt6::Gui)
add_dependencies(pathfront-picture pathfront-graphviz)

pathfront_sources(cli_sources cli)
add_executable(pathfront-cli ${cli_sources})
target_link_libraries(pathfront-cli PRIVATE pathfront_graphviz pathfront_run pathfront_export pathfront_formats pathfront_cover pathfront_study CLI11::CLI11 fmt::fmt)
add_dependencies(pathfront-cli pathfront-graphviz pathfront-picture)
add_executable(pathfront workbench/main.cpp)
target_link_libraries(pathfront PRIVATE pathfront_workbench)
add_dependencies(pathfront pathfront-graphviz)
