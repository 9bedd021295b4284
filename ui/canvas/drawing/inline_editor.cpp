#include "ui/canvas/drawing/inline_editor.h"

#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QVBoxLayout>

#include <limits>

namespace pathfront::inline canvas {

InlineEditor::InlineEditor(DiagramView& view) : FloatingCard(view), line_(new QLineEdit), list_(new QListWidget) {
    line_->setMaxLength(std::numeric_limits<int>::max());
    line_->installEventFilter(this);
    describeControl(list_, tr("Suggestions"), tr("Tab takes the first; the arrow keys choose another"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSpacing(1);
    body()->addWidget(line_);
    body()->addWidget(list_);
    setFocusProxy(line_);
    connect(line_, &QLineEdit::textEdited, this, &InlineEditor::suggest);
    connect(list_, &QListWidget::clicked, this, &InlineEditor::confirm);
}

void InlineEditor::ask(Prompt prompt) {
    prompt_ = std::move(prompt);
    describeControl(line_, prompt_.title, prompt_.advice);
    line_->setPlaceholderText(prompt_.placeholder);
    line_->setText(prompt_.text);
    line_->selectAll();
    suggest();
    showAt(prompt_.element, !prompt_.picks);
}

bool InlineEditor::commitTyping() {
    if (isHidden()) {
        return true;
    }
    if (prompt_.picks) {
        dismiss();
        return true;
    }
    return submit();
}

bool InlineEditor::submit() {
    const QString refusal = prompt_.accept(line_->text().trimmed());
    if (refusal.isEmpty()) {
        dismiss();
    } else {
        list_->clear();
        list_->hide();
        setRefusal(refusal);
    }
    return refusal.isEmpty();
}

void InlineEditor::confirm() {
    if (list_->currentRow() >= 0) {
        takeSuggestion(list_->currentRow());
        if (!prompt_.picks) {
            return;
        }
    }
    if (const auto then = prompt_.then; submit() && then) {
        then();
    }
}

void InlineEditor::suggest() {
    constexpr int mostListed = 50;
    constexpr int mostInSight = 6;
    const bool offers = prompt_.suggest && !line_->hasSelectedText();
    const Suggestions suggestions =
        offers ? prompt_.suggest(line_->text().left(line_->cursorPosition())) : Suggestions();
    wordStart_ = suggestions.start;
    list_->clear();
    list_->addItems(suggestions.words.mid(0, mostListed));
    list_->setVisible(list_->count() > 0);
    list_->setFixedHeight(std::min(list_->count(), mostInSight) * (list_->sizeHintForRow(0) + 2) + 2);
    setAdvice(prompt_.advice);
    setWantedWidth(std::max(prompt_.width, line_->fontMetrics().horizontalAdvance(line_->text()) + 50));
}

void InlineEditor::takeSuggestion(int row) {
    const QString word = list_->item(row)->text();
    const auto start = static_cast<int>(wordStart_);
    line_->setSelection(start,
                        (prompt_.picks ? static_cast<int>(line_->text().size()) : line_->cursorPosition()) - start);
    line_->insert(word);
    list_->clear();
    list_->hide();
    setAdvice(prompt_.advice);
}

bool InlineEditor::steerSuggestions(int key) {
    const int count = list_->count();
    if (count > 0 && (key == Qt::Key_Down || key == Qt::Key_Up)) {
        list_->setCurrentRow(key == Qt::Key_Down ? (list_->currentRow() + 1) % count
                                                 : (std::max(list_->currentRow(), 0) + count - 1) % count);
        return true;
    }
    if (key == Qt::Key_Tab) {
        if (count > 0) {
            takeSuggestion(std::max(list_->currentRow(), 0));
        } else {
            confirm();
        }
    }
    return key == Qt::Key_Tab;
}

bool InlineEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        return steerSuggestions(static_cast<QKeyEvent*>(event)->key());
    }
    if (event->type() == QEvent::FocusOut && !parentWidget()->hasFocus()) {
        // The canvas settles it itself when clicked, and must know the outcome.
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
            QMetaObject::invokeMethod(
                this,
                [this] {
                    if (!line_->hasFocus()) {
                        commitTyping();
                    }
                },
                Qt::QueuedConnection);
        }
    }
    return false;
}

} // namespace pathfront::inline canvas
