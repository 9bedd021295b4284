#pragma once

#include "ui/suite/suite_saver.h"
#include "ui/workbench/workspace.h"

#include <QSplitter>

class QTabWidget;

namespace pathfront {

class DiagramPane;
class ProblemsView;
class SearchPanel;

/// An open model: the diagram and its problems on the left, and a tab for each panel on the right.
class ModelPage : public QSplitter {
    Q_OBJECT

public:
    ModelPage(Workspace& workspace, const SuiteSaver& saver, const QList<QAction*>& toolBarActions);

    QList<QAction*> panelActions() const;
    QList<QAction*> diagramActions() const;
    QList<QAction*> searchActions() const;
    QAction* problemsAction() const;

private:
    /// Gives it a tab, and a place and a shortcut in the View menu.
    void addPanel(QWidget* panel, const QString& title);

    DiagramPane* diagram_;
    ProblemsView* problems_;
    QTabWidget* panels_;
    SearchPanel* search_;
    QList<QAction*> panelActions_;
};

} // namespace pathfront
