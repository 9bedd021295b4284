# Embeds this folder under :/ and every bundled model under :/models, in the library that every widget links.
file(GLOB_RECURSE artwork CONFIGURE_DEPENDS *.svg *.qss)
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.efsm)

qt_add_resources(pathfront_widgets artwork PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${artwork})
qt_add_resources(pathfront_widgets models PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${models})

# The manual, with the files that it links to, for the help window.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png
    ${PROJECT_SOURCE_DIR}/examples/*.md ${PROJECT_SOURCE_DIR}/examples/*.cpp ${PROJECT_SOURCE_DIR}/examples/*.py)
qt_add_resources(pathfront_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual}
    ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE)

# With Qt's Linguist tools, `lupdate` gathers the strings, and each translations/pathfront_<language>.ts is built in.
find_program(PATHFRONT_LUPDATE lupdate HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} NO_DEFAULT_PATH)
find_program(PATHFRONT_LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} NO_DEFAULT_PATH)
if(PATHFRONT_LUPDATE AND PATHFRONT_LRELEASE)
    file(GLOB translations CONFIGURE_DEPENDS translations/*.ts)
    add_custom_target(lupdate WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND ${PATHFRONT_LUPDATE} -I . -locations none
        app/workbench core ui -ts ${PROJECT_BINARY_DIR}/pathfront.ts ${translations})
    foreach(source IN LISTS translations)
        cmake_path(GET source STEM name)
        set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
        add_custom_command(OUTPUT ${compiled} COMMAND ${PATHFRONT_LRELEASE} -silent ${source} -qm ${compiled} DEPENDS ${source})
        qt_add_resources(pathfront_widgets ${name} PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
    endforeach()
endif()
