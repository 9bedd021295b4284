#include "ui/classroom/presentation.h"

#include <QAbstractScrollArea>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>

namespace pathfront::inline classroom {

Presentation::Presentation(QMainWindow& window)
    : QObject(&window), window_(window), action_(new QAction(tr("&Presentation Mode"), this)) {
    action_->setCheckable(true);
    action_->setShortcut(Qt::Key_F11);
    action_->setIconText(tr("Leave Presentation"));
    action_->setToolTip(tr("Switch between large type on the full screen and your own layout"));
    connect(action_, &QAction::toggled, this, [this](bool on) { on ? begin() : end(); });
}

void Presentation::begin() {
    Q_EMIT aboutToBegin();
    // Folded rather than hidden, since the keys of a hidden menu do nothing.
    window_.menuBar()->setMaximumHeight(0);
    window_.statusBar()->setMaximumHeight(0);
    for (QToolBar* bar : window_.findChildren<QToolBar*>()) {
        if (bar->isVisibleTo(bar->parentWidget())) {
            bar->hide();
            hidden_ << bar;
        }
    }

    // A style sheet reaches this window alone, and widgets made later too. Headings need one each to stay larger.
    const double scale = std::clamp(window_.screen()->size().height() / 600.0, 1.3, 1.8);
    const auto sheetFor = [scale](const QFont& font) {
        return QStringLiteral("* { font-size: %1pt; }").arg(font.pointSizeF() * scale);
    };
    for (QLabel* label : window_.findChildren<QLabel*>()) {
        if (label->font().pointSizeF() > QApplication::font().pointSizeF()) {
            label->setStyleSheet(sheetFor(label->font()));
            enlarged_ << label;
        }
    }
    window_.setStyleSheet(sheetFor(QApplication::font()));
    stateBefore_ = window_.windowState();
    window_.setWindowState(stateBefore_ | Qt::WindowFullScreen);
}

void Presentation::end() {
    window_.setStyleSheet({});
    // Qt gives every widget its font back except viewports and the text of spin boxes.
    for (QAbstractScrollArea* area : window_.findChildren<QAbstractScrollArea*>()) {
        area->viewport()->setFont(area->font());
    }
    for (QAbstractSpinBox* box : window_.findChildren<QAbstractSpinBox*>()) {
        box->findChild<QLineEdit*>()->setFont(box->font());
    }
    for (QWidget* label : std::exchange(enlarged_, {})) {
        if (label != nullptr) {
            label->setStyleSheet({});
        }
    }
    for (QWidget* bar : std::exchange(hidden_, {})) {
        if (bar != nullptr) {
            bar->show();
        }
    }
    window_.menuBar()->setMaximumHeight(QWIDGETSIZE_MAX);
    window_.statusBar()->setMaximumHeight(QWIDGETSIZE_MAX);
    window_.setWindowState(stateBefore_);
    // Until the layouts have followed, panes keep the least sizes that large type gave them. Each round of
    // requests asks the next level of widgets up.
    constexpr int kLevels = 16;
    for (int level = 0; level < kLevels; ++level) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }
    Q_EMIT ended();
}

} // namespace pathfront::inline classroom
