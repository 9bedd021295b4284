#pragma once

#include "ui/window/workspace.h"

#include <QTreeView>

namespace pathfront::inline window {

/// The model's errors and warnings, then what the deep check and a search found. It opens by itself with the first
/// problem unless the user has put it away, and then stays, so that the diagram does not jump with every edit.
class ProblemsView : public QTreeView {
    Q_OBJECT

public:
    enum Column { Place, Message, Witness };

    explicit ProblemsView(Workspace& workspace);

    /// Shows or hides the list, and tells how many problems there are.
    QAction* toggleAction() const { return toggle_; }

    QSize sizeHint() const override;

Q_SIGNALS:
    /// The chosen problem can be mended only in the text.
    void textNeeded();
    void simulationRequested(const pathfront::Trace& trace);

private:
    class Rows;

    void refresh();
    void refreshFaults();
    void choose(const QModelIndex& index, bool simulates);
    void reveal(const Diagnostic& problem);
    void simulate(const Machine& machine, std::span<const Stimulus> witness);

    Workspace& workspace_;
    Rows* problems_;
    QAction* toggle_;
    std::vector<Diagnostic> faults_;
    bool putAway_ = false;
};

} // namespace pathfront::inline window
