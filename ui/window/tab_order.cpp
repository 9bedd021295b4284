#include "ui/window/tab_order.h"

#include <QLayout>
#include <QWidget>

namespace pathfront::inline window {
namespace {

void appendLaidOut(const QLayout* layout, QWidgetList& widgets) {
    for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
        if (QWidget* widget = layout->itemAt(i)->widget()) {
            widgets << widget;
        } else {
            appendLaidOut(layout->itemAt(i)->layout(), widgets);
        }
    }
}

/// Those of a box, grid or form as they were added, and any others by their places.
QWidgetList childrenInOrder(const QWidget& parent) {
    QWidgetList ordered;
    if (!parent.isWindow() && !parent.inherits("QTabWidget")) {
        appendLaidOut(parent.layout(), ordered);
    }
    QWidgetList others = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    others.removeIf([&ordered](const QWidget* child) { return ordered.contains(child); });
    std::ranges::stable_sort(others, {}, [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    return ordered + others;
}

void appendTabStops(const QWidget& parent, const QWidget* focused, QWidgetList& stops) {
    for (QWidget* child : childrenInOrder(parent)) {
        // Presentation mode folds bars to no height.
        if (child->isWindow() || !child->isVisible() || child->height() == 0 || !child->isEnabled()) {
            continue;
        }
        if (child == focused || ((child->focusPolicy() & Qt::TabFocus) != 0 && child->focusProxy() == nullptr)) {
            stops << child;
        }
        appendTabStops(*child, focused, stops);
    }
}

} // namespace

bool moveFocusIn(QWidget& window, bool forward) {
    QWidgetList stops;
    appendTabStops(window, window.focusWidget(), stops);
    if (stops.isEmpty()) {
        return false;
    }
    if (!forward) {
        std::ranges::reverse(stops);
    }
    window.setAttribute(Qt::WA_KeyboardFocusChange);
    stops[(stops.indexOf(window.focusWidget()) + 1) % stops.size()]->setFocus(forward ? Qt::TabFocusReason
                                                                                      : Qt::BacktabFocusReason);
    return true;
}

} // namespace pathfront::inline window
