#pragma once

#include "ui/document/document.h"
#include "ui/document/highlight.h"
#include "ui/panels/steps/steps_model.h"

#include <QTreeView>

namespace pathfront::inline panels {

/// Lists a trace. While it is visible, the trace's path and its selected step are highlighted.
class StepsView : public QTreeView {
    Q_OBJECT

public:
    StepsView(const Document& document, Highlight& highlight);

    /// Given the machine that made it, the path also survives renaming.
    void setTrace(const Trace& trace, MachineRef origin = nullptr);
    /// Points out an input, counted from 1, or the start; or nothing.
    void flagInput(std::optional<int> number);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();
    void highlightPath();
    void highlightStep();

    const Document& document_;
    Highlight& highlight_;
    StepsModel* steps_;
    MachineRef origin_;
};

/// For a button beside a list of steps.
QAction* simulateAction(QObject* parent);

} // namespace pathfront::inline panels
