# The programs: wiring only.
pathfront_sources(helper_sources graphviz)
add_executable(pathfront-graphviz ${helper_sources})
target_link_libraries(pathfront-graphviz PRIVATE pathfront_graphviz PkgConfig::Graphviz)
