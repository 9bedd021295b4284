#include "ui/editor/text/code_edit.h"

#include "ui/editor/text/detail_delegate.h"
#include "ui/editor/text/highlighting.h"
#include "ui/editor/text/shown_text.h"
#include "ui/editor/text/tokens.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCompleter>
#include <QScopedValueRollback>
#include <QStandardItemModel>

namespace pathfront::inline editor {

CodeEdit::CodeEdit(Proposals proposals)
    : proposals_(std::move(proposals)), completer_(new QCompleter(this)), offered_(new QStandardItemModel(this)) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    fixed.setStyleHint(QFont::Monospace);
    setFont(fixed);
    setTabStopDistance(QFontMetricsF(fixed).horizontalAdvance(kIndent.toString()));
    completer_->setModel(offered_);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->setMaxVisibleItems(10);
    completer_->popup()->setItemDelegate(new DetailDelegate(completer_));
    completer_->popup()->setFont(fixed);
    completer_->popup()->setProperty("completions", true);
    completer_->popup()->setAccessibleName(tr("Completions"));
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &CodeEdit::insertCompletion);
}

QString CodeEdit::code() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

void CodeEdit::complete() {
    offer(true);
}

bool CodeEdit::isCompleting() const {
    return completer_->popup()->isVisible();
}

void CodeEdit::offer(bool asked) {
    constexpr int kMostOffered = 200;
    constexpr int kPopupCharacters = 42;
    const Completions found = proposals_();
    // A word that is whole needs no list, and Enter must then mean Enter.
    const bool whole = std::ranges::find(found.items, found.typed, &Completion::text) != found.items.end();
    if (found.items.empty() || (whole && !asked)) {
        completer_->popup()->hide();
        return;
    }
    offered_->clear();
    for (int i = 0; i < std::ssize(found.items) && i < kMostOffered; ++i) {
        auto* item = new QStandardItem(toQString(found.items[i].text));
        item->setData(toQString(found.items[i].detail), DetailDelegate::kDetailRole);
        offered_->appendRow(item);
    }
    QRect place = cursorRect().translated(viewport()->pos());
    place.translate(-fontMetrics().horizontalAdvance(toQString(found.typed)), 2);
    place.setWidth(kPopupCharacters * fontMetrics().averageCharWidth());
    completer_->complete(place);
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void CodeEdit::insertCompletion(const QString& text) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(cursor.position() - static_cast<int>(toQString(proposals_().typed).size()),
                       QTextCursor::KeepAnchor);
    cursor.insertText(text);
    setTextCursor(cursor);
}

void CodeEdit::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (isCompleting() && (enter || key == Qt::Key_Tab || key == Qt::Key_Backtab || key == Qt::Key_Escape)) {
        event->ignore(); // the completer takes it
        return;
    }
    if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        complete();
        return;
    }
    if (enter) {
        breakLine();
    } else if (event->text() == u"}") {
        closeBlock();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
    const QChar typed =
        event->text().isEmpty() || event->modifiers() == Qt::ControlModifier ? QChar() : event->text().back();
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    const bool nameIsDue =
        typed == u' ' && (line.endsWith(u" on ") || line.endsWith(u"emit ") || line.endsWith(u"raise ") ||
                          line.endsWith(u" history ") || line.endsWith(u"-> "));
    if (typed.isLetterOrNumber() || typed == u'_' || (typed == u'.' && !line.endsWith(u"..")) || nameIsDue ||
        (key == Qt::Key_Backspace && isCompleting())) {
        offer(false);
    } else if (key != Qt::Key_Shift) {
        completer_->popup()->hide();
    }
}

void CodeEdit::breakLine() {
    QTextCursor cursor = textCursor();
    const QTextBlock block = document()->findBlock(cursor.selectionStart());
    const QString before = block.text().left(cursor.selectionStart() - block.position());
    const auto firstMark = std::ranges::find_if(before, [](QChar c) { return c != u' ' && c != u'\t'; });
    QString text = u'\n' + before.left(firstMark - before.begin());
    const std::string bytes = before.toStdString();
    const std::vector<Token> tokens = tokensIn(bytes);
    if (!tokens.empty() && nestingOf(tokens.back()) > 0) {
        text += kIndent;
    }
    cursor.insertText(text);
    setTextCursor(cursor);
}

void CodeEdit::closeBlock() {
    QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    if (!cursor.hasSelection() && before.trimmed().isEmpty() && before.endsWith(kIndent)) {
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(kIndent.size()));
    }
    cursor.insertText(QStringLiteral("}"));
    setTextCursor(cursor);
}

std::vector<QTextBlock> CodeEdit::visibleBlocks() const {
    std::vector<QTextBlock> blocks;
    qreal top = contentOffset().y();
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && top < viewport()->height(); block = block.next()) {
        blocks.push_back(block);
        top += blockBoundingRect(block).height();
    }
    return blocks;
}

// Only what is in sight is coloured, where QSyntaxHighlighter would go through the whole text.
void CodeEdit::paintEvent(QPaintEvent* event) {
    for (const QTextBlock& block : visibleBlocks()) {
        const auto formats = highlightLine(block.text(), QApplication::palette());
        if (block.layout()->preeditAreaText().isEmpty() && block.layout()->formats() != formats) {
            const QScopedValueRollback coloring(coloring_, true);
            block.layout()->setFormats(formats);
            document()->markContentsDirty(block.position(), block.length());
        }
    }
    QPlainTextEdit::paintEvent(event);
}

} // namespace pathfront::inline editor
