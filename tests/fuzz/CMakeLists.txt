pathfront_library(parsers PUBLIC Qt6::Core PRIVATE pathfront_formats pathfront_system)

if(PATHFRONT_FUZZ)
    add_executable(pathfront-fuzz fuzzer.cpp)
    target_link_libraries(pathfront-fuzz PRIVATE pathfront_parsers)
    target_link_options(pathfront-fuzz PRIVATE -fsanitize=fuzzer)
    # These are linked but parse nothing, and instrumenting them would double the time to build.
    foreach(library search explore generate)
        target_compile_options(pathfront_${library} PRIVATE -O0 -g0 -fno-sanitize=all)
    endforeach()
endif()
