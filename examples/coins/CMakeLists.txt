cmake_minimum_required(VERSION 3.25)
project(Coins LANGUAGES CXX)

find_package(Pathfront REQUIRED)
add_executable(coins coins.cpp)
target_link_libraries(coins PRIVATE Pathfront::core)
