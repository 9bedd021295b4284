# Lowest layer first.
pathfront_library(render QT PUBLIC pathfront_model Qt6::Gui)
pathfront_library(arrange QT PUBLIC pathfront_render pathfront_graphviz)
pathfront_library(diagram QT PUBLIC pathfront_arrange Qt6::Widgets)
pathfront_library(theme QT PUBLIC Qt6::Widgets PRIVATE Qt6::Svg)
pathfront_library(document QT PUBLIC Qt6::Core pathfront_engine PRIVATE Qt6::Concurrent pathfront_io)
pathfront_library(steps QT PUBLIC Qt6::Widgets pathfront_document pathfront_theme)
pathfront_library(suite QT PUBLIC Qt6::Widgets pathfront_generate pathfront_steps PRIVATE pathfront_io)

# Spelled out because core/search has the name that pathfront_library would give it.
pathfront_sources(search_sources search)
add_library(pathfront_ui_search STATIC ${search_sources})
target_link_libraries(pathfront_ui_search PUBLIC pathfront_settings Qt6::Widgets pathfront_suite PRIVATE Qt6::Charts)
pathfront_use_qt(pathfront_ui_search)

pathfront_library(workbench QT PUBLIC Qt6::Widgets pathfront_ui_search PRIVATE pathfront_diagram)
