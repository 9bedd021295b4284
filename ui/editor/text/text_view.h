#pragma once

#include "ui/document/selection.h"
#include "ui/editor/text/missing_names.h"

#include <QWidget>

class QPushButton;

namespace pathfront::inline editor {

class MarkedEditor;
class Notice;
class PromptBar;

/// The model as text. Its actions are the commands that know its names, whose keys work while it has the focus.
class TextView : public QWidget {
    Q_OBJECT

public:
    TextView(Document& document, Selection& selection);

protected:
    bool event(QEvent* event) override;

private:
    void addCommands();
    void showContextMenu(QPoint at);
    void selectUnderCursor();
    void reveal(ElementId element, Span span);
    void explainCursor();
    void find(bool backward, bool fromStart);
    void startRenaming();
    void finishRenaming();
    void goToDefinition();
    void declareMissing();
    /// In the source's bytes; empty if the cursor is on no name.
    Span nameAtCursor() const;

    Document& document_;
    Selection& selection_;
    MarkedEditor* editor_;
    PromptBar* findBar_;
    PromptBar* renameBar_;
    QWidget* footer_;
    Notice* notice_;
    QPushButton* fix_;
    MissingNames missingNames_;
    std::optional<MissingDeclaration> missing_; ///< the one on offer
    std::uint32_t renamed_ = 0;
    bool selecting_ = false;
};

} // namespace pathfront::inline editor
