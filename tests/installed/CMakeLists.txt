# Another project, which .ci/installed builds against the installed core.
cmake_minimum_required(VERSION 3.25)
project(AsksTheSolver LANGUAGES CXX)

find_package(Pathfront REQUIRED)
add_library(asking STATIC main.cpp)
target_link_libraries(asking PRIVATE Pathfront::core)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(asks_the_solver ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(asks_the_solver PRIVATE asking)
