# `cpack -G DEB` makes pathfront and libpathfront-dev, for the Debian release that it runs on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Pathfront authors <authors@pathfront.example>")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Finish.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "test generator for extended finite state machines")

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME pathfront)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
# The plugins that are loaded at run time come with libraries that are linked anyway: xcb and offscreen with libqt6gui6,
# SVG icons with libqt6svg6, dot and sfdp with libgvc6.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "fonts-dejavu-core")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "fonts-inter, python3, qt6-wayland, xdg-utils")
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION [[
Pathfront turns a state machine with inputs, variables, guards and actions
into tests. Each goal ends up covered, proved impossible, or unknown.

This package has the workbench, the command line and example models.]])

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libpathfront-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
    "libboost-dev, libcsv-dev, libfmt-dev, libsimdjson-dev, nlohmann-json3-dev, pathfront (= ${PROJECT_VERSION}), qt6-base-dev")
set(CPACK_DEBIAN_DEV_DESCRIPTION [[
Pathfront's core reads and executes state machines, and searches for their
tests. Its multi-objective search, M-GEO_vsl, also suits other problems.

This package has the headers, static libraries and CMake package.]])

include(CPack)
