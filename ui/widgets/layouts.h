#pragma once

#include <QBoxLayout>
#include <QSplitter>

#include <variant>

// Layouts written as lists of what they hold: hbox({label, {field, 1}, Stretch(), button}).

namespace pathfront::inline widgets {

inline constexpr QMargins kPanelMargins(12, 12, 12, 12);
/// For a page of the tabs within a panel.
inline constexpr QMargins kPageMargins(0, 8, 0, 0);

/// Empty room that grows.
struct Stretch {
    int factor = 0;
};

/// Empty room of a fixed size.
struct Gap {
    int pixels = 0;
};

struct BoxItem {
    BoxItem(QWidget* widget, int stretch = 0) : content(widget), stretch(stretch) {}

    BoxItem(QLayout* layout, int stretch = 0) : content(layout), stretch(stretch) {}

    BoxItem(Stretch room) : stretch(room.factor) {}

    BoxItem(Gap gap) : content(gap) {}

    std::variant<std::monostate, QWidget*, QLayout*, Gap> content;
    int stretch = 0;
};

/// Without a spacing, a box has that of the layout around it, or else the style's.
QBoxLayout* hbox(std::initializer_list<BoxItem> items, int spacing = -1);
QBoxLayout* vbox(std::initializer_list<BoxItem> items, int spacing = -1);

/// Unlike QWidget::setLayout(), this does not leave the style's margins.
void applyLayout(QWidget* widget, QLayout* layout, QMargins margins = {});
/// A plain widget with this layout.
QWidget* widgetWith(QLayout* layout, QMargins margins = {});

/// Each part comes with its share of the room, and cannot be collapsed. A handle wider than a line is left blank.
QSplitter* splitterOf(Qt::Orientation orientation, int handleWidth,
                      std::initializer_list<std::pair<QWidget*, int>> parts);

} // namespace pathfront::inline widgets
