#include "ui/widgets/layouts.h"

namespace pathfront::inline widgets {
namespace {

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<BoxItem> items, int spacing) {
    box->setSpacing(spacing);
    for (const auto& [content, stretch] : items) {
        if (const auto* widget = std::get_if<QWidget*>(&content)) {
            box->addWidget(*widget, stretch);
        } else if (const auto* layout = std::get_if<QLayout*>(&content)) {
            box->addLayout(*layout, stretch);
        } else if (const auto* gap = std::get_if<Gap>(&content)) {
            box->addSpacing(gap->pixels);
        } else {
            box->addStretch(stretch);
        }
    }
    return box;
}

} // namespace

QBoxLayout* hbox(std::initializer_list<BoxItem> items, int spacing) {
    return filled(new QHBoxLayout, items, spacing);
}

QBoxLayout* vbox(std::initializer_list<BoxItem> items, int spacing) {
    return filled(new QVBoxLayout, items, spacing);
}

void applyLayout(QWidget* widget, QLayout* layout, QMargins margins) {
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
}

QWidget* widgetWith(QLayout* layout, QMargins margins) {
    auto* widget = new QWidget;
    applyLayout(widget, layout, margins);
    return widget;
}

QSplitter* splitterOf(Qt::Orientation orientation, int handleWidth,
                      std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(handleWidth);
    splitter->setProperty("gap", handleWidth > 1);
    QList<int> shares;
    for (const auto& [part, share] : parts) {
        splitter->addWidget(part);
        shares << share;
    }
    splitter->setSizes(shares);
    return splitter;
}

} // namespace pathfront::inline widgets
