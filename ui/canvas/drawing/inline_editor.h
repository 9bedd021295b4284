#pragma once

#include "ui/canvas/drawing/floating_card.h"

class QLineEdit;
class QListWidget;

namespace pathfront::inline canvas {

/// Words that could stand in place of the text from `start` up to the cursor.
struct Suggestions {
    qsizetype start = 0;
    QStringList words;
};

/// A question that one line of text answers.
struct Prompt {
    ElementId element = 0;
    QString title;
    QString text;
    QString placeholder;
    QString advice;
    int width = 240;
    /// Returns the reason if the answer is refused.
    std::function<QString(const QString& answer)> accept;
    std::function<Suggestions(const QString& beforeCursor)> suggest;
    /// Follows an answer that was accepted with Enter.
    std::function<void()> then;
    /// The answer picks something: Enter takes a highlighted suggestion as the answer, and clicking away cancels.
    bool picks = false;
};

/// Edits in place. A refused answer stays, with the reason, until it is corrected or discarded.
class InlineEditor : public FloatingCard {
    Q_OBJECT

public:
    explicit InlineEditor(DiagramView& view);

    void ask(Prompt prompt);
    /// Enters what has been typed, if it is open. False if that is refused.
    bool commitTyping();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void confirm() override;

private:
    bool submit();
    void suggest();
    void takeSuggestion(int row);
    bool steerSuggestions(int key);

    Prompt prompt_;
    QLineEdit* line_;
    QListWidget* list_;
    qsizetype wordStart_ = 0;
};

} // namespace pathfront::inline canvas
