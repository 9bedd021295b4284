#pragma once

#include "ui/document/selection.h"

#include <QWidget>

#include "ui/editor/forms/invariant_status_view.h"
#include <map>

class QScrollArea;

namespace pathfront::inline editor {

class Form;

/// A form for whatever is selected. One whose text was refused is put aside when the selection moves, not dropped.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(Document& document, Selection& selection);

    /// Commits the field being typed in. False if that is refused; the field then keeps its text and says why.
    bool commitPending();
    /// Puts the keyboard in the form's first field.
    void focusFirstField();
    void setStatusViews(InvariantStatusViews statusViews);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followSelection();
    void followDocument();
    void startAfresh();
    void present();
    Form* takeForm();

    Document& document_;
    Selection& selection_;
    QScrollArea* area_;
    QWidget* reminder_;
    Form* form_ = nullptr;
    std::map<ElementId, Form*> refused_;
    std::shared_ptr<const SyntaxTree> known_; ///< the text that the document last told of
    InvariantStatusViews statusViews_;
    bool compileResultShown_ = true;
};

} // namespace pathfront::inline editor
