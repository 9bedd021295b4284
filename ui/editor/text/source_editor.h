#pragma once

#include "ui/document/document.h"
#include "ui/editor/text/code_edit.h"
#include "ui/editor/text/shown_text.h"

namespace pathfront::inline editor {

/// A document's text, kept in step both ways. Each keystroke is at once an edit of the bytes that it touches, so
/// nothing is ever pending. While hidden, it does not follow the document.
class SourceEditor : public CodeEdit {
    Q_OBJECT

public:
    explicit SourceEditor(Document& source);

    std::uint32_t cursorOffset() const { return shown_.offsetOf(textCursor().position()); }

    /// Selects bytes of the source, and scrolls to them.
    void select(Span span);

    /// Whether offsets here are those of the document's present text.
    bool isInStep() const { return tree_ && tree_ == source_.syntax(); }

Q_SIGNALS:
    /// The user has typed or moved the cursor.
    void cursorMoved();
    void refused(const QString& reason);
    void shown();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    QMimeData* createMimeDataFromSelection() const override;
    void insertFromMimeData(const QMimeData* data) override;

    const Document& source() const { return source_; }

    const ShownText& shownText() const { return shown_; }

private:
    Completions propose() const;
    void follow();
    void show(ShownText text);
    void takeTyping();
    void write(const ShownEdit& edit, int series);
    int seriesFor(const ShownEdit& edit);
    void indentLines(bool deeper);

    struct Change {
        int position = 0;
        int removed = 0;
        int added = 0;
    };

    struct Run {
        int series = 0;
        int end = -1;
        bool deleting = false;
        bool afterSpace = false;
    };

    Document& source_;
    std::shared_ptr<const SyntaxTree> tree_;
    ShownText shown_;
    std::optional<Change> typed_;
    Run run_;
    bool busy_ = false; ///< a change is on its way from one side to the other
};

} // namespace pathfront::inline editor
