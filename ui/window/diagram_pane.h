#pragma once

#include "ui/window/workspace.h"

#include <QWidget>

class QLabel;

namespace pathfront::inline window {

/// The canvas under its toolbar.
class DiagramPane : public QWidget {
    Q_OBJECT

public:
    /// `leading` start the toolbar.
    DiagramPane(Workspace& workspace, const QList<QAction*>& leading);

    // For the menu bar; the lists include separators and submenus. The clipboard's actions, Delete and Select All
    // are enabled only while the canvas has the focus, and their shortcuts belong to the canvas alone.
    const QList<QAction*>& editActions() const { return editActions_; }

    const QList<QAction*>& viewActions() const { return viewActions_; }

    const QList<QAction*>& modelActions() const { return modelActions_; }

    const QList<QAction*>& exportActions() const { return exportActions_; }

    /// See Canvas::setPicking().
    void setPicking(bool on);
    /// To be called when the document has just been replaced by another tool's model.
    void tidyImport();

Q_SIGNALS:
    void targetClicked();
    void foreignModelPasted(const std::string& text);

private:
    QLabel* notice_ = nullptr;
    QList<QAction*> editActions_;
    QList<QAction*> viewActions_;
    QList<QAction*> modelActions_;
    QList<QAction*> exportActions_;
};

} // namespace pathfront::inline window
