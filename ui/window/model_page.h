#pragma once

#include "ui/window/workspace.h"

#include <QSplitter>

class QTabWidget;

namespace pathfront::inline editor {
class Inspector;
class Outline;
class TextView;
} // namespace pathfront::inline editor

namespace pathfront::inline panels {
class BudgetPanel;
class LogPanel;
class SearchPanel;
class StudyPanel;
class SuitePanel;
} // namespace pathfront::inline panels

namespace pathfront::inline window {

class DiagramPane;
class ImportView;
class ProblemsView;

/// An open model: its outline; the diagram and the text above their problems; and a tab for each panel.
class ModelPage : public QSplitter {
    Q_OBJECT

public:
    /// Lists of actions, to be set apart in a menu.
    using Groups = QList<QList<QAction*>>;

    struct Menus {
        Groups exports;
        Groups edit;
        Groups view;
        Groups model;
        Groups search;
    };

    ModelPage(Workspace& workspace, QAction* saveTests, const QList<QAction*>& toolBarActions);

    Menus menus() const;

    /// These show or hide the outline, the text and the panels.
    QList<QAction*> paneActions() const { return {showOutline_, showText_, showPanels_}; }

    QAction* problemsAction() const;

    ImportView* importView() const { return import_; }

    DiagramPane* diagramPane() const { return diagram_; }

    LogPanel* logPanel() const { return log_; }

    /// Commits a field that is being typed in. If that is refused, asks whether to go on without it.
    bool commitTyping();
    /// Offers to save a study's results before the window closes. False if it is to stay open.
    bool confirmClosingStudy();

    /// Which panes are shown, and their sizes.
    QVariantMap arrangement() const;
    void setArrangement(const QVariantMap& arrangement);
    /// Leaves the diagram and the panels, with room for large type.
    void arrangeForPresenting();

    void showSimulator();
    void showSearch();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void buildSplitters();
    void buildPanels(Workspace& workspace);
    void buildPathAndStudy(Workspace& workspace, const std::function<void(const Trace&)>& simulate);
    QAction* paneToggle(QWidget* pane, const char* icon, const QString& text, const QKeySequence& keys);
    /// Gives it a tab, and a place and a shortcut in the View menu.
    void addPanel(QWidget* panel, const QString& title);
    void showPanel(QWidget* panel);

    Outline* outline_;
    DiagramPane* diagram_;
    TextView* text_;
    ProblemsView* problems_;
    ImportView* import_;
    Inspector* inspector_;
    SearchPanel* search_;
    SuitePanel* suite_;
    StudyPanel* study_ = nullptr;
    BudgetPanel* budget_;
    LogPanel* log_;
    QMenu* declare_;
    QTabWidget* panels_;
    QSplitter* views_;
    QSplitter* middle_;
    QAction* showOutline_;
    QAction* showText_;
    QAction* showPanels_;
    QList<QAction*> panelActions_;
};

} // namespace pathfront::inline window
