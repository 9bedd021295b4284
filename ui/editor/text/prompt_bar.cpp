#include "ui/editor/text/prompt_bar.h"

#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

namespace pathfront::inline editor {

PromptBar::PromptBar(const QString& name, const QString& help, QWidget* editor)
    : editor_(editor), field_(new QLineEdit), notice_(new Notice), row_(hbox({quietLabel(name), {field_, 1}})) {
    describeControl(field_, name, help);
    QToolButton* close = iconButton("close", tr("Close"), tr("Close this bar (Esc)"));
    row_->addWidget(close);
    applyLayout(this, vbox({row_, notice_}), {10, 5, 6, 5});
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
