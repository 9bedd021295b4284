#include "ui/editor/text/source_editor.h"

#include "core/edit/lines.h"

#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace pathfront::inline editor {
namespace {

std::uint32_t movedBy(const TextEdit& edit, std::uint32_t offset) {
    const auto size = static_cast<std::uint32_t>(edit.text.size());
    if (offset >= edit.replaced.end) {
        return offset - edit.replaced.size() + size;
    }
    return std::min(offset, edit.replaced.begin + size);
}

/// Where a byte has gone. One gesture may change text on both sides of it, so it goes with its declaration.
std::uint32_t offsetAfter(const SyntaxTree& before, const SyntaxTree& after, std::uint32_t offset) {
    const auto* was = before.entryAt(offset);
    const auto* now = was == nullptr ? nullptr : after.find(was->id);
    if (now == nullptr || (*was)->kind != (*now)->kind) {
        return movedBy(editBetween(before.text(), after.text()), offset);
    }
    return now->offset + movedBy(editBetween((*was)->text, (*now)->text), offset - was->offset);
}

/// A CR and an LF that an edit brings together would be one line ending, where the user sees two.
void keepLineEndsApart(std::string_view source, TextEdit& edit) {
    const bool lineFeedFollows = source.substr(edit.replaced.end).starts_with('\n');
    if (edit.text.ends_with('\r') && lineFeedFollows) {
        edit.text += '\n';
    }
    if (source.substr(0, edit.replaced.begin).ends_with('\r') &&
        (edit.text.empty() ? lineFeedFollows : edit.text.starts_with('\n'))) {
        edit.text.insert(0, "\n");
    }
}

} // namespace

SourceEditor::SourceEditor(Document& source) : CodeEdit([this] { return propose(); }), source_(source) {
    setUndoRedoEnabled(false);
    setLineWrapMode(NoWrap);
    setAcceptDrops(false); // dropped files are the window's
    connect(document(), &QTextDocument::contentsChange, this, [this](int position, int removed, int added) {
        if (!busy_ && !isColoring()) {
            typed_ = {position, removed, added};
        }
    });
    connect(document(), &QTextDocument::contentsChanged, this, &SourceEditor::takeTyping);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!busy_ && !typed_ && isInStep()) {
            Q_EMIT cursorMoved();
        }
    });
    source.listen(Document::Edited, this, [this] {
        if (!busy_) {
            run_ = {};
            follow();
        }
    });
    source.listen(Document::Replaced, this, [this] {
        tree_.reset();
        run_ = {};
        follow();
    });
}

void SourceEditor::select(Span span) {
    const QScopedValueRollback busy(busy_, true);
    QTextCursor cursor(document());
    cursor.setPosition(shown_.positionOf(span.begin));
    cursor.setPosition(shown_.positionOf(span.end), QTextCursor::KeepAnchor);
    const bool inSight = viewport()->rect().contains(cursorRect(cursor));
    setTextCursor(cursor);
    if (!inSight) {
        centerCursor();
    }
}

Completions SourceEditor::propose() const {
    const std::uint32_t offset = cursorOffset();
    const auto* entry = isInStep() ? tree_->entryAt(offset) : nullptr;
    if (entry == nullptr || entry->inLayout) {
        return {};
    }
    // At the end of the text, the last entry may be on the line above.
    const bool onNewLine = offset == entry->span().end && !(*entry)->broken && textCursor().atBlockStart();
    const bool inBlock = entry->parent != 0 || (onNewLine && !(*entry)->opening.empty());
    return completionsAfter(*tree_, onNewLine ? "" : (*entry)->slice({0, offset - entry->offset}), inBlock);
}

void SourceEditor::follow() {
    if (!isVisible() || !source_.isOpen() || isInStep()) {
        return;
    }
    const QScopedValueRollback busy(busy_, true);
    const auto before = std::exchange(tree_, source_.syntax());
    if (!before) {
        shown_ = ShownText(tree_->text());
        setPlainText(shown_.text());
        return;
    }
    const auto moved = [&](int position) { return offsetAfter(*before, *tree_, shown_.offsetOf(position)); };
    const std::uint32_t anchor = moved(textCursor().anchor());
    const std::uint32_t position = moved(textCursor().position());
    const std::uint32_t top = verticalScrollBar()->value() == 0 ? 0 : moved(firstVisibleBlock().position());
    const int left = horizontalScrollBar()->value();
    show(ShownText(tree_->text()));
    QTextCursor cursor(document());
    cursor.setPosition(shown_.positionOf(anchor));
    cursor.setPosition(shown_.positionOf(position), QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    verticalScrollBar()->setValue(document()->findBlock(shown_.positionOf(top)).blockNumber());
    horizontalScrollBar()->setValue(left);
}

void SourceEditor::show(ShownText text) {
    shown_ = std::move(text);
    const ShownEdit edit = shownEditBetween(code(), shown_.text());
    if (edit.begin != edit.end || !edit.text.isEmpty()) {
        QTextCursor cursor(document());
        cursor.setPosition(edit.begin);
        cursor.setPosition(edit.end, QTextCursor::KeepAnchor);
        cursor.insertText(edit.text);
    }
}

void SourceEditor::takeTyping() {
    const std::optional<Change> change = std::exchange(typed_, std::nullopt);
    if (!change || !isInStep()) {
        return;
    }
    // Qt may report more than what changed.
    const QString now = code();
    ShownEdit edit = shownEditBetween(QStringView(shown_.text()).mid(change->position, change->removed),
                                      QStringView(now).mid(change->position, change->added));
    edit.begin += change->position;
    edit.end += change->position;
    if (edit.begin != edit.end || !edit.text.isEmpty()) {
        write(edit, seriesFor(edit));
        Q_EMIT cursorMoved();
    }
}

void SourceEditor::write(const ShownEdit& edit, int series) {
    const QScopedValueRollback busy(busy_, true);
    TextEdit bytes{{shown_.offsetOf(edit.begin), shown_.offsetOf(edit.end)},
                   withLineEnds(*tree_, edit.text.toStdString())};
    keepLineEndsApart(tree_->text(), bytes);
    const QString refusal =
        source_.edit(series > 0 ? tr("Typing") : tr("Paste"), [&](Draft& draft) { draft.apply(bytes); }, series);
    tree_ = source_.syntax();
    show(ShownText(tree_->text()));
    if (!refusal.isEmpty()) {
        Q_EMIT refused(refusal);
    }
}

// A word with the spaces after it is one undo step, and so is a row of deletions.
int SourceEditor::seriesFor(const ShownEdit& edit) {
    const bool deleting = edit.text.isEmpty();
    const bool adjoins = edit.end == run_.end || edit.begin == run_.end;
    const bool startsWord = !deleting && run_.afterSpace && !edit.text.front().isSpace();
    if (!adjoins || deleting != run_.deleting || startsWord) {
        run_.series = source_.newSeries();
    }
    run_ = {run_.series, edit.begin + static_cast<int>(edit.text.size()), deleting,
            !deleting && edit.text.back().isSpace()};
    return run_.series;
}

void SourceEditor::indentLines(bool deeper) {
    const QTextCursor cursor = textCursor();
    const int last = cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0);
    Draft::Batch edits;
    for (QTextBlock block = document()->findBlock(cursor.selectionStart()); block.isValid() && block.position() <= last;
         block = block.next()) {
        const std::uint32_t start = shown_.offsetOf(block.position());
        const QString margin = block.text().left(kIndent.size());
        const auto spaces = std::ranges::find_if(margin, [](QChar c) { return c != u' '; }) - margin.begin();
        if (!deeper) {
            edits.push_back({{start, start + static_cast<std::uint32_t>(margin.startsWith(u'\t') ? 1 : spaces)}});
        } else if (!margin.isEmpty()) {
            edits.push_back({{start, start}, kIndent.toString().toStdString()});
        }
    }
    source_.edit(tr("Indent"), [&](Draft& draft) { draft.apply(edits); });
}

bool SourceEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            return false; // for the window's one undo stack
        }
    } else if (event->type() == QEvent::Show) {
        const bool handled = CodeEdit::event(event);
        follow();
        Q_EMIT shown();
        return handled;
    }
    return CodeEdit::event(event);
}

void SourceEditor::keyPressEvent(QKeyEvent* event) {
    const bool tab = event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier;
    if (event->modifiers().testFlag(Qt::ControlModifier) &&
        (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab)) {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): editors refuse
        QWidget::focusNextPrevChild(event->key() == Qt::Key_Tab);
    } else if (isCompleting() || (!tab && event->key() != Qt::Key_Backtab)) {
        CodeEdit::keyPressEvent(event);
    } else if (tab && !textCursor().hasSelection()) {
        insertPlainText(kIndent.toString());
    } else {
        indentLines(tab);
    }
}

QMimeData* SourceEditor::createMimeDataFromSelection() const {
    const std::uint32_t begin = shown_.offsetOf(textCursor().selectionStart());
    const std::uint32_t end = shown_.offsetOf(textCursor().selectionEnd());
    auto* data = new QMimeData;
    if (tree_) { // a drag that selects may go on after another model has been opened out of sight
        data->setText(toQString(std::string_view(tree_->text()).substr(begin, end - begin)));
    }
    return data;
}

// Straight into the source, since a QTextDocument would change some characters on the way.
void SourceEditor::insertFromMimeData(const QMimeData* data) {
    if (!data->hasText() || !isInStep()) {
        return;
    }
    const auto after = static_cast<std::uint32_t>(tree_->text().size()) - shown_.offsetOf(textCursor().selectionEnd());
    run_ = {};
    write({textCursor().selectionStart(), textCursor().selectionEnd(), data->text()}, 0);
    const auto end = static_cast<std::uint32_t>(tree_->text().size()) - after;
    select({end, end});
    Q_EMIT cursorMoved();
}

} // namespace pathfront::inline editor
