# Adds what Debian's policy asks for to each package's files, just before they are packed.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

execute_process(COMMAND sed -n "/^Permission/,$ { s/^$/./; s/^/ /; p }" ${CPACK_RESOURCE_FILE_LICENSE}
    OUTPUT_VARIABLE licence OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND date --rfc-email OUTPUT_VARIABLE date OUTPUT_STRIP_TRAILING_WHITESPACE)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} upper)
    set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
    set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/copyright.in ${share}/doc/${package}/copyright @ONLY)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${share}/doc/${package}/changelog @ONLY)
    file(REMOVE ${share}/doc/${package}/LICENSE)
    file(GLOB pages ${share}/man/man1/*.1)
    execute_process(COMMAND gzip -9n ${pages} ${share}/doc/${package}/changelog COMMAND_ERROR_IS_FATAL ANY)
    # Whatever the packer's umask is.
    execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/${component} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
