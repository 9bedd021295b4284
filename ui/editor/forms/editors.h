#pragma once

#include "ui/editor/text/code_edit.h"

#include <QComboBox>
#include <QLineEdit>

// The three kinds of widget that a form's text is typed or chosen in.

namespace pathfront::inline editor {

QLineEdit* lineEditor(const QString& placeholder = {});
/// With a placeholder, it also takes text that is not among the choices.
QComboBox* choiceEditor(const QString& placeholder = {});
void setChoices(QComboBox* editor, const QStringList& choices);

/// Grows with its text.
class CodeField : public CodeEdit {
    Q_OBJECT

public:
    /// Enter starts a new line in a field of more than one line, and otherwise ends the typing.
    CodeField(const QString& placeholder, int leastLines, std::function<Completions(const std::string&)> propose);

    bool takesEnter() const { return leastLines_ > 1; }

private:
    void fitHeight(qreal lines);

    int leastLines_;
};

QString editorText(const QWidget* editor);
void setEditorText(QWidget* editor, const QString& text);

} // namespace pathfront::inline editor
