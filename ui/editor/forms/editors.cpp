#include "ui/editor/forms/editors.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QStringListModel>

namespace pathfront::inline editor {

QLineEdit* lineEditor(const QString& placeholder) {
    auto* editor = new QLineEdit;
    editor->setPlaceholderText(placeholder);
    editor->setMaxLength(std::numeric_limits<int>::max());
    return editor;
}

QComboBox* choiceEditor(const QString& placeholder) {
    auto* editor = new QComboBox;
    editor->setModel(new QStringListModel(editor));
    editor->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    editor->setMinimumContentsLength(6);
    editor->setFocusPolicy(Qt::StrongFocus);
    if (!placeholder.isEmpty()) {
        editor->setEditable(true);
        editor->setInsertPolicy(QComboBox::NoInsert);
        editor->lineEdit()->setPlaceholderText(placeholder);
        editor->completer()->setCompletionMode(QCompleter::PopupCompletion);
        editor->completer()->popup()->setProperty("completions", true);
        editor->completer()->setCaseSensitivity(Qt::CaseSensitive);
    }
    return editor;
}

void setChoices(QComboBox* editor, const QStringList& choices) {
    auto* model = static_cast<QStringListModel*>(editor->model());
    if (model->stringList() != choices) {
        const QString text = editor->currentText();
        model->setStringList(choices);
        setEditorText(editor, text);
    }
}

CodeField::CodeField(const QString& placeholder, int leastLines, std::function<Completions(const std::string&)> propose)
    : CodeEdit(
          [this, propose = std::move(propose)] { return propose(code().left(textCursor().position()).toStdString()); }),
      leastLines_(leastLines) {
    setPlaceholderText(placeholder);
    setTabChangesFocus(true);
    setProperty("field", true);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](QSizeF size) { fitHeight(size.height()); });
    fitHeight(1);
}

void CodeField::fitHeight(qreal lines) {
    constexpr int kMostLines = 14;
    constexpr int kFrame = 16;
    setFixedHeight(std::clamp(qRound(lines), leastLines_, kMostLines) * (fontMetrics().lineSpacing() + 1) + kFrame);
}

QString editorText(const QWidget* editor) {
    if (const auto* code = qobject_cast<const CodeEdit*>(editor)) {
        return code->code();
    }
    const auto* choice = qobject_cast<const QComboBox*>(editor);
    return choice != nullptr ? choice->currentText() : static_cast<const QLineEdit*>(editor)->text();
}

void setEditorText(QWidget* editor, const QString& text) {
    if (auto* code = qobject_cast<CodeEdit*>(editor)) {
        code->setPlainText(text);
        code->moveCursor(QTextCursor::End);
    } else if (auto* choice = qobject_cast<QComboBox*>(editor)) {
        choice->setCurrentIndex(choice->findText(text));
        choice->setEditText(text);
    } else {
        static_cast<QLineEdit*>(editor)->setText(text);
    }
}

} // namespace pathfront::inline editor
