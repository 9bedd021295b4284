#include "ui/window/help/help_window.h"

#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/window/help/manual.h"
#include "ui/window/help/manual_view.h"

#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QShortcut>
#include <QToolButton>

namespace pathfront::inline window {

void HelpWindow::open(QWidget* owner, const QString& topic) {
    auto* window = owner->findChild<HelpWindow*>({}, Qt::FindDirectChildrenOnly);
    if (window == nullptr) {
        window = new HelpWindow(owner);
    }
    window->setWindowState(window->windowState() & ~Qt::WindowMinimized);
    window->show();
    window->raise();
    window->activateWindow();
    window->view_->visit(manualUrl(topic));
    window->view_->setFocus();
}

HelpWindow::HelpWindow(QWidget* owner)
    : QWidget(owner, Qt::Window), view_(new ManualView), contents_(new QListWidget),
      back_(stepButton(-1, "step-back", tr("Back"), Qt::ALT | Qt::Key_Left)),
      forward_(stepButton(1, "step-forward", tr("Forward"), Qt::ALT | Qt::Key_Right)), sought_(new QLineEdit),
      matches_(quietLabel()) {
    setWindowTitle(tr("Pathfront Manual"));
    buildContents();
    buildSearch();
    QBoxLayout* bar = hbox({back_, forward_, Stretch{1}, matches_, {sought_, 1}}, 6);
    bar->setContentsMargins(8, 6, 8, 6);
    applyLayout(this, vbox({bar, {hbox({contents_, {view_, 1}}), 1}}, 0));
    connect(view_, &ManualView::pageChanged, this, &HelpWindow::followPage);
    new QShortcut(Qt::Key_Escape, this, this, &QWidget::close);
    new QShortcut(Qt::CTRL | Qt::Key_W, this, this, &QWidget::close);
    resize(QSize(1000, 780).boundedTo(screen()->availableSize() * 0.88));
}

QToolButton* HelpWindow::stepButton(int steps, const char* icon, const QString& name, const QKeySequence& keys) {
    QToolButton* button = iconButton(icon, name, tr("%1 (%2)").arg(name, keys.toString(QKeySequence::NativeText)));
    button->setShortcut(keys);
    connect(button, &QToolButton::clicked, this, [this, steps] { view_->step(steps); });
    return button;
}

void HelpWindow::buildContents() {
    describeControl(contents_, tr("Contents"), tr("The pages of the manual"));
    contents_->setProperty("contents", true);
    for (const ManualEntry& entry : manualContents()) {
        auto* item = new QListWidgetItem(entry.title, contents_);
        item->setData(Qt::UserRole, entry.url);
        item->setSizeHint({0, fontMetrics().height() + 10}); // a list leaves the style sheet's padding out of its rows
    }
    contents_->setFixedWidth(fontMetrics().averageCharWidth() * 26);
    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) {
            view_->visit(item->data(Qt::UserRole).toUrl());
        }
    });
}

void HelpWindow::buildSearch() {
    describeControl(sought_, tr("Find in page"), tr("Enter finds the next, Shift+Enter the previous"));
    sought_->setPlaceholderText(tr("Find in page"));
    sought_->setMaximumWidth(fontMetrics().averageCharWidth() * 40);
    connect(sought_, &QLineEdit::textEdited, this, [this] { search(0); });
    connect(sought_, &QLineEdit::returnPressed, this, [this] { search(1); });
    new QShortcut(Qt::Key_F3, this, this, [this] { search(1); });
    new QShortcut(Qt::SHIFT | Qt::Key_F3, this, this, [this] { search(-1); });
    new QShortcut(Qt::SHIFT | Qt::Key_Return, this, this, [this] { search(-1); });
    new QShortcut(QKeySequence::Find, this, this, [this] {
        sought_->setFocus();
        sought_->selectAll();
    });
}

void HelpWindow::search(int direction) {
    const int count = view_->search(sought_->text(), direction);
    matches_->setText(sought_->text().isEmpty() ? QString() : counted(count, tr("%1 match"), tr("%1 matches")));
}

void HelpWindow::followPage() {
    back_->setEnabled(view_->canStep(-1));
    forward_->setEnabled(view_->canStep(1));
    matches_->clear();
    const QSignalBlocker blocker(contents_);
    contents_->clearSelection();
    for (int row = 0; row < contents_->count(); ++row) {
        if (contents_->item(row)->data(Qt::UserRole).toUrl().path() == view_->url().path()) {
            contents_->setCurrentRow(row);
        }
    }
}

} // namespace pathfront::inline window
