# What `cmake --install` and `cpack` deliver: the component `programs`, and `dev`, which is the core as a library.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(data ${CMAKE_INSTALL_DATADIR})
set(doc ${CMAKE_INSTALL_DATAROOTDIR}/doc/pathfront)

# The programs know only the way from their own folder to the helpers', so an installation can be moved.
file(RELATIVE_PATH bin_to_helpers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/pathfront)
target_compile_definitions(pathfront_helper PRIVATE PATHFRONT_BIN_TO_HELPERS="${bin_to_helpers}")

set(helpers pathfront-graphviz pathfront-picture pathfront-z3)
set_target_properties(pathfront pathfront-cli ${helpers} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS pathfront pathfront-cli)
install(TARGETS ${helpers} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/pathfront)

install(DIRECTORY ../models DESTINATION ${data}/pathfront)
install(DIRECTORY ../docs ../examples DESTINATION ${doc} PATTERN __pycache__ EXCLUDE)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION ${doc})

install(FILES desktop/pathfront.desktop DESTINATION ${data}/applications)
install(FILES desktop/example.pathfront.Pathfront.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES desktop/mime.xml DESTINATION ${data}/mime/packages RENAME pathfront.xml)
install(FILES ../resources/pathfront.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

configure_file(desktop/pathfront.1.in pathfront.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pathfront.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# install_printed(<folder> <name> <arguments>...) installs what the command line prints, so that it is never out of date.
function(install_printed folder name)
    set(printed ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${printed} COMMAND pathfront-cli ${ARGN} > ${printed} DEPENDS pathfront-cli)
    target_sources(pathfront-manuals PRIVATE ${printed})
    install(FILES ${printed} DESTINATION ${folder})
endfunction()

add_custom_target(pathfront-manuals ALL)
install_printed(${CMAKE_INSTALL_MANDIR}/man1 pathfront-cli.1 manual)
install_printed(${data}/bash-completion/completions pathfront-cli.bash completion bash)
install_printed(${data}/zsh/vendor-completions _pathfront-cli completion zsh)
install_printed(${data}/fish/vendor_completions.d pathfront-cli.fish completion fish)

include(cmake/CorePackage.cmake)
include(deb/Packages.cmake)
