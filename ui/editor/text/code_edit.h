#pragma once

#include "ui/editor/text/completion.h"

#include <QPlainTextEdit>
#include <QTextBlock>

#include <functional>

class QCompleter;
class QStandardItemModel;

namespace pathfront::inline editor {

/// An editor for the model language, with colours, completion and indentation.
class CodeEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    /// Says what may be typed at the cursor.
    using Proposals = std::function<Completions()>;

    static constexpr QStringView kIndent = u"    ";

    explicit CodeEdit(Proposals proposals);

    /// Unlike toPlainText(), this keeps no-break spaces.
    QString code() const;
    void complete();
    bool isCompleting() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    std::vector<QTextBlock> visibleBlocks() const;

    /// While this holds, the QTextDocument reports changes that are only of colour.
    bool isColoring() const { return coloring_; }

private:
    void offer(bool asked);
    void insertCompletion(const QString& text);
    void breakLine();
    void closeBlock();

    Proposals proposals_;
    QCompleter* completer_;
    QStandardItemModel* offered_;
    bool coloring_ = false;
};

} // namespace pathfront::inline editor
