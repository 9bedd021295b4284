#include "ui/window/context_help.h"

#include "ui/window/help/help_window.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QTabWidget>
#include <QWindow>

namespace pathfront::inline window {
namespace {

QString ownTopicOf(const QWidget* widget) {
    if (const auto* tabs = qobject_cast<const QTabWidget*>(widget); tabs != nullptr && tabs->count() > 0) {
        return ownTopicOf(tabs->currentWidget());
    }
    const QByteArray name = widget->metaObject()->className();
    const auto* found = std::ranges::find_if(
        kHelpTopics, [&name](const HelpTopic& each) { return name.endsWith(QByteArray("::") + each.widget); });
    return found == kHelpTopics.end() ? QString() : QString::fromLatin1(found->topic);
}

} // namespace

QString helpTopicOf(const QWidget* widget) {
    QString topic;
    for (; widget != nullptr && topic.isEmpty(); widget = widget->parentWidget()) {
        topic = ownTopicOf(widget);
    }
    return topic;
}

ContextHelp::ContextHelp(QWidget* window) : QObject(window), window_(window) {
    qApp->installEventFilter(this);
    for (QTabWidget* tabs : window->findChildren<QTabWidget*>()) {
        connect(tabs, &QTabWidget::currentChanged, this, [this, tabs] { current_ = tabs; });
    }
}

void ContextHelp::open() {
    const QString topic =
        helpTopicOf(current_ != nullptr && current_->isVisible() ? current_.data() : window_->focusWidget());
    HelpWindow::open(window_, topic.isEmpty() ? QStringLiteral("workbench.md") : topic);
}

void ContextHelp::notice(QWidget* widget) {
    if (widget != nullptr && widget->window() == window_ && !helpTopicOf(widget).isEmpty()) {
        current_ = widget;
    }
}

bool ContextHelp::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress && watched == window_->windowHandle()) {
        notice(window_->childAt(static_cast<QMouseEvent*>(event)->position().toPoint()));
    } else if (event->type() == QEvent::FocusIn) {
        // Coming back from a menu or another window is no move.
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason &&
            reason != Qt::MenuBarFocusReason) {
            notice(qobject_cast<QWidget*>(watched));
        }
    } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_F1) {
        // The window's shortcuts do not reach its dialogs.
        auto* dialog = qobject_cast<QDialog*>(watched);
        if (const QString topic = helpTopicOf(dialog); !topic.isEmpty()) {
            HelpWindow::open(dialog, topic);
            return true;
        }
    }
    return false;
}

} // namespace pathfront::inline window
