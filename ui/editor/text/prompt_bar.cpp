#include "ui/editor/text/prompt_bar.h"

#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

namespace pathfront::inline editor {

PromptBar::PromptBar(const QString& name, const QString& help, QWidget* editor)
    : editor_(editor), field_(new QLineEdit), notice_(new Notice), row_(new QHBoxLayout) {
    describeControl(field_, name, help);
    QToolButton* close = iconButton("close", tr("Close"), tr("Close this bar (Esc)"));
    row_->addWidget(quietLabel(name));
    row_->addWidget(field_, 1);
    row_->addWidget(close);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 5, 6, 5);
    layout->addLayout(row_);
    layout->addWidget(notice_);
    connect(close, &QToolButton::clicked, this, &PromptBar::dismiss);
    connect(field_, &QLineEdit::textEdited, this, &PromptBar::typed);
    hide();
}

void PromptBar::open(const QString& text) {
    complain({});
    show();
    field_->setText(text);
    field_->selectAll();
    field_->setFocus();
}

void PromptBar::dismiss() {
    if (field_->hasFocus()) {
        editor_->setFocus();
    }
    hide();
}

QString PromptBar::text() const {
    return field_->text();
}

void PromptBar::complain(const QString& message) {
    notice_->setMessage(message);
}

void PromptBar::addButton(QWidget* button) {
    row_->insertWidget(row_->count() - 1, button);
}

void PromptBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        Q_EMIT accepted(event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace pathfront::inline editor
