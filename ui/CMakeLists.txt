# Lowest layer first.
pathfront_library(render QT PUBLIC pathfront_model Qt6::Gui)
pathfront_library(arrange QT PUBLIC pathfront_render pathfront_graphviz)
pathfront_library(diagram QT PUBLIC pathfront_arrange Qt6::Widgets)
