# Installs each library of core/ as Pathfront::<part>, and all of them as Pathfront::core.
include(CMakePackageConfigHelpers)

get_directory_property(libraries DIRECTORY ${PROJECT_SOURCE_DIR}/core BUILDSYSTEM_TARGETS)
list(FILTER libraries EXCLUDE REGEX "_autogen")
add_library(pathfront_core INTERFACE)
target_link_libraries(pathfront_core INTERFACE ${libraries})

set(qt_modules)
foreach(library IN LISTS libraries ITEMS pathfront_core)
    string(REPLACE pathfront_ "" name ${library})
    set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(${library} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
    get_target_property(links ${library} LINK_LIBRARIES)
    list(APPEND qt_modules ${links})
endforeach()
list(FILTER qt_modules INCLUDE REGEX "^Qt6::")
list(TRANSFORM qt_modules REPLACE "^Qt6::" "")
list(REMOVE_DUPLICATES qt_modules)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/pathfront)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Pathfront)
install(TARGETS ${libraries} pathfront_core EXPORT PathfrontTargets
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/pathfront COMPONENT dev INCLUDES DESTINATION ${headers})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core DESTINATION ${headers} COMPONENT dev FILES_MATCHING PATTERN *.h
    PATTERN templates EXCLUDE)
install(EXPORT PathfrontTargets NAMESPACE Pathfront:: DESTINATION ${package} COMPONENT dev)

file(RELATIVE_PATH package_to_helpers ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Pathfront ${CMAKE_INSTALL_FULL_LIBEXECDIR}/pathfront)
configure_file(cmake/PathfrontConfig.cmake.in PathfrontConfig.cmake @ONLY)
write_basic_package_version_file(PathfrontConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/PathfrontConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/PathfrontConfigVersion.cmake
    cmake/package_helpers.cpp DESTINATION ${package} COMPONENT dev)
