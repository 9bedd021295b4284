# Lowest layer first.
pathfront_library(diagram QT PUBLIC pathfront_model pathfront_helper Qt6::Gui PRIVATE Qt6::Svg)
pathfront_library(widgets QT PUBLIC Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg pathfront_io)
pathfront_library(document QT PUBLIC Qt6::Widgets pathfront_diagram pathfront_widgets pathfront_formats)
pathfront_library(canvas QT PUBLIC Qt6::Widgets pathfront_document)
pathfront_library(editor QT PUBLIC Qt6::Widgets pathfront_document)
pathfront_library(panels QT PUBLIC Qt6::Widgets pathfront_document pathfront_study pathfront_system PRIVATE Qt6::Svg)
pathfront_library(classroom QT PUBLIC Qt6::Widgets pathfront_panels PRIVATE pathfront_canvas)
pathfront_library(window QT PUBLIC Qt6::Widgets pathfront_canvas pathfront_editor pathfront_classroom)
