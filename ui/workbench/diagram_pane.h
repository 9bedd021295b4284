#pragma once

#include "ui/workbench/workspace.h"

#include <QWidget>

class QLabel;
class QToolBar;

namespace pathfront {

class DiagramView;

/// The diagram under its toolbar, kept in step with the document and the spotlight.
class DiagramPane : public QWidget {
    Q_OBJECT

public:
    /// `leading` start the toolbar.
    DiagramPane(Workspace& workspace, const QList<QAction*>& leading);

    /// Zooming, and the choice of labels.
    const QList<QAction*>& menuActions() const { return menuActions_; }

Q_SIGNALS:
    void targetClicked();

private:
    void follow(Workspace& workspace);
    void addZoomActions(QToolBar* bar);
    void addLabelMenu(QToolBar* bar);
    QWidget* buildLayoutNotice();

    DiagramView* diagram_;
    QLabel* title_;
    QLabel* size_;
    QList<QAction*> menuActions_;
};

} // namespace pathfront
