# Every folder of sources is one target, so its link dependencies say which layers it may use.

add_library(pathfront_settings INTERFACE)
target_include_directories(pathfront_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(pathfront_settings INTERFACE
    PATHFRONT_VERSION="${PROJECT_VERSION}" QT_NO_KEYWORDS)
if(NOT MSVC)
    # No fused multiply-add: a model's reals must round alike on every processor.
    target_compile_options(pathfront_settings INTERFACE
        -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these inside std::string and std::variant (GCC bugs 105329 and 80635).
    target_compile_options(pathfront_settings INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Clang 19 raises this inside libstdc++ 12's stable_sort.
    target_compile_options(pathfront_settings INTERFACE -Wno-deprecated-declarations)
endif()

function(pathfront_sources result folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# pathfront_library(<folder> [QT] [PUBLIC <libraries>...] [PRIVATE <libraries>...]) makes pathfront_<folder>.
# QT is for folders that use Qt's GUI classes and need moc; NAME <name> for one whose own name is taken.
function(pathfront_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "NAME" "PUBLIC;PRIVATE")
    if(NOT arg_NAME)
        set(arg_NAME ${folder})
    endif()
    pathfront_sources(sources ${folder})
    add_library(pathfront_${arg_NAME} STATIC ${sources})
    target_link_libraries(pathfront_${arg_NAME} PUBLIC $<BUILD_INTERFACE:pathfront_settings> ${arg_PUBLIC}
        PRIVATE ${arg_PRIVATE})
    if(arg_QT)
        pathfront_use_qt(pathfront_${arg_NAME})
    endif()
endfunction()

function(pathfront_use_qt target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    if(PATHFRONT_PRECOMPILE)
        get_target_property(libraries ${target} LINK_LIBRARIES)
        if(Qt6::Widgets IN_LIST libraries)
            target_precompile_headers(${target} PRIVATE <QWidget> <QApplication> <QPainter> <QMouseEvent>)
        else()
            target_precompile_headers(${target} PRIVATE <QObject>)
        endif()
    endif()
endfunction()
