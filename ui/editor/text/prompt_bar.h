#pragma once

#include <QWidget>

class QBoxLayout;
class QLineEdit;

namespace pathfront::inline editor {

class Notice;

/// A strip above the text that asks for one line, and stays open to say what is wrong with it.
class PromptBar : public QWidget {
    Q_OBJECT

public:
    PromptBar(const QString& name, const QString& help, QWidget* editor);

    void open(const QString& text);
    /// Hides it, and gives the keyboard back to the editor.
    void dismiss();
    QString text() const;
    void complain(const QString& message);
    void addButton(QWidget* button);

Q_SIGNALS:
    void typed();
    void accepted(bool withShift);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* editor_;
    QLineEdit* field_;
    Notice* notice_;
    QBoxLayout* row_;
};

} // namespace pathfront::inline editor
