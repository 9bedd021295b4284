#pragma once

#include "ui/document/selection.h"
#include "ui/editor/forms/parts.h"

#include "ui/editor/forms/invariant_status_view.h"
#include <QWidget>

class QBoxLayout;
class QFormLayout;

namespace pathfront::inline editor {

class Notice;

/// Fields bound to the parts of one declaration. A field is committed by Enter or when it loses the focus; if that is
/// refused it keeps its text, with the reason, until that is put right or Esc is pressed.
class Form : public QWidget {
    Q_OBJECT

public:
    /// Element 0 stands for the machine as a whole.
    Form(Document& document, Selection& selection, ElementId element);

    ElementId element() const { return element_; }

    const Document& document() const { return document_; }

    const SyntaxTree& tree() const { return *document_.syntax(); }

    Selection& selection() { return selection_; }

    /// As of the last refresh.
    const Declaration& declaration() const { return *declaration_; }

    /// Of an invariant; shown from the next refresh on.
    const std::optional<InvariantStatusView>& statusView() const { return statusView_; }

    void setStatusView(std::optional<InvariantStatusView> statusView) { statusView_ = std::move(statusView); }

    /// False once the declaration is gone, or has become something that needs other fields.
    bool fits() const;
    /// Shows the document's present text in all fields but those being typed in. The form must fit.
    void refresh();
    /// False if a field is refused.
    bool commit();
    /// Stops it from committing, and deletes it later.
    void retire();
    void focusFirstField();

    void addHeading(const QString& title, const QString& explanation);
    /// Returns where to put more widgets below the editor.
    QBoxLayout* addField(const QString& name, const QString& help, QWidget* editor, Part part);
    void addRow(const QString& name, QWidget* widget);
    void addRow(QWidget* widget);
    void showRow(QWidget* widget, bool visible);
    /// For an editor that is laid out elsewhere. Several may share a notice.
    void bind(QWidget* editor, Part part, Notice* notice);
    void unbindWithin(const QWidget* container);
    /// `update` runs at each refresh, before the fields are filled.
    void onRefresh(std::function<void()> update);
    /// Commits the fields, then makes one more edit.
    bool perform(const QString& description, const std::function<void(Draft&)>& change);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Field {
        QWidget* editor;
        Part part;
        Notice* notice;
        QString stored; ///< what the editor held when it was last filled
        QString refusal;

        bool isTypedIn() const;
    };

    using FieldRef = std::shared_ptr<Field>;

    const SyntaxTree::Entry* entry() const;
    bool commit(Field& field);
    void fill(Field& field);
    bool handleKey(Field& field, QKeyEvent& key);
    void showProblems();

    Document& document_;
    Selection& selection_;
    ElementId element_;
    std::shared_ptr<const Declaration> declaration_ = std::make_shared<Declaration>();
    QFormLayout* rows_;
    Notice* general_;
    std::vector<FieldRef> fields_;
    std::vector<std::function<void()>> updates_;
    std::optional<InvariantStatusView> statusView_;
    bool retired_ = false;
    bool committing_ = false;
};

} // namespace pathfront::inline editor
