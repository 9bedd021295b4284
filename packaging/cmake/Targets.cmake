# Each part of core/ and ui/ is one library, so its link dependencies say which layers it may use.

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

# pathfront_library(<folder> [QT] [PUBLIC <libraries>...] [PRIVATE <libraries>...]) makes pathfront_<folder> of all
# the sources in and below the folder. QT is for those that use Qt's GUI classes and need moc.
function(pathfront_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QT" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/templates/[^/]+$")
    add_library(pathfront_${folder} STATIC ${sources})
    target_link_libraries(pathfront_${folder} PUBLIC $<BUILD_INTERFACE:pathfront_settings> ${arg_PUBLIC}
        PRIVATE ${arg_PRIVATE})
    pathfront_join_by_folder(pathfront_${folder} ${sources})
    if(arg_QT)
        pathfront_use_qt(pathfront_${folder})
    endif()
endfunction()

# A unity build joins files of one folder only, so that a name in an anonymous namespace need be unique only there.
function(pathfront_join_by_folder target)
    if(NOT CMAKE_UNITY_BUILD_BATCH_SIZE)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    list(FILTER ARGN INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS ARGN)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE folder)
        cmake_path(REMOVE_FILENAME folder)
        string(MAKE_C_IDENTIFIER ${folder} folder)
        list(LENGTH joined_${folder} count)
        list(APPEND joined_${folder} ${source})
        math(EXPR batch "${count} / ${CMAKE_UNITY_BUILD_BATCH_SIZE}")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}${batch})
    endforeach()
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

# Writes the files of a library's `templates` folders into templates.inc. core/formats/tests/templates.h has the rules.
function(pathfront_embed_templates folder)
    file(GLOB_RECURSE templates CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.cpp ${folder}/*.py ${folder}/*.java ${folder}/*.mjs
        ${folder}/*.html)
    list(FILTER templates INCLUDE REGEX "/templates/[^/]+$")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
    foreach(template IN LISTS templates)
        cmake_path(GET template FILENAME name)
        file(READ ${template} text)
        string(REPLACE "STEMTest" "@class@" text "${text}")
        string(REGEX REPLACE "([^A-Z])STEM" "\\1@stem@" text "${text}")
        string(REGEX REPLACE "\n *(#|//) (@[a-z]+@)\n" "\n\\2" text "${text}")
        string(REGEX REPLACE "0 /\\* (@[A-Za-z]+@) \\*/" "\\1" text "${text}")
        string(APPEND entries "{\"${name}\", R\"template(${text})template\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT embedded/templates.inc CONTENT "@entries@" @ONLY)
    target_include_directories(pathfront_${folder} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
