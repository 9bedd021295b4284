# Embeds this folder under :/ and every bundled model under :/models, in the library that every widget links.
file(GLOB_RECURSE artwork CONFIGURE_DEPENDS *.svg *.qss)
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.efsm)

qt_add_resources(pathfront_theme artwork PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${artwork})
qt_add_resources(pathfront_theme models PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${models})
