find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)

pathfront_library(support PUBLIC Qt6::Test rapidcheck fmt::fmt pathfront_model)
target_compile_definitions(pathfront_support PUBLIC PATHFRONT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each folder of tests; each <name>_test.cpp in it is a CTest test. See support/suite.h.
function(pathfront_tests folder)
    string(REPLACE "/" "_" target test_${folder})
    pathfront_sources(sources ${folder})
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE pathfront_support ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/tests)
    pathfront_use_qt(${target})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${target} ${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 300 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

