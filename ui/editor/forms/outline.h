#pragma once

#include "ui/document/selection.h"

#include "ui/editor/forms/invariant_status_view.h"
#include <QWidget>

class QLineEdit;

namespace pathfront::inline editor {

class Notice;
class OutlineModel;
class OutlineTree;

/// Lists every declaration, and adds, renames and deletes them.
class Outline : public QWidget {
    Q_OBJECT

public:
    Outline(Document& document, Selection& selection);

    /// For a menu: one for each kind of declaration that can be added.
    QList<QAction*> creationActions() const { return creations_; }

    /// Applies a name that is being typed in a row. False if it is refused.
    bool commitPending();
    void setStatusViews(InvariantStatusViews statusViews);

    QSize sizeHint() const override { return {220, 400}; }

Q_SIGNALS:
    /// The user has added or activated an element, so the inspector should come to the front.
    void editRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addCreations();
    void addCommands();
    void create(const QString& description, const std::function<ElementId(Draft&)>& make);
    void createIn(int group);
    void refresh();
    void showSelection();
    void takeSelection();
    void resumeRenaming(ElementId element, const QString& name, const QString& reason);

    Document& document_;
    Selection& selection_;
    OutlineModel* model_;
    OutlineTree* tree_;
    QLineEdit* filter_;
    Notice* notice_;
    QList<QAction*> creations_;
    bool following_ = false; ///< the tree's selection is being changed from outside
};

} // namespace pathfront::inline editor
