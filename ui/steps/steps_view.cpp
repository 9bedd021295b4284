#include "ui/steps/steps_view.h"

#include "ui/theme/controls.h"

#include <unordered_map>

namespace pathfront {

StepsView::StepsView(const Document& document, Spotlight& spotlight)
    : document_(document), spotlight_(spotlight), steps_(new StepsModel(this)) {
    setModel(steps_);
    showAsTable(this);
    describeControl(this, tr("Steps"), tr("The inputs to send and the outputs to expect"));
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &StepsView::spotlightStep);
}

void StepsView::setTrace(const Trace& trace) {
    steps_->setTrace(trace);
    scrollToTop();
    fitColumns(this, StepsModel::Outputs);
    if (isVisible()) {
        spotlightPath();
    }
}

void StepsView::showEvent(QShowEvent* event) {
    QTreeView::showEvent(event);
    spotlightPath();
    spotlightStep();
}

void StepsView::hideEvent(QHideEvent* event) {
    QTreeView::hideEvent(event);
    spotlight_.setPath({});
}

void StepsView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    fitColumns(this, StepsModel::Outputs);
}

void StepsView::spotlightPath() {
    std::vector<ElementId> path;
    if (document_.machine() && !steps_->path().empty()) {
        std::unordered_map<std::string_view, ElementId> ids;
        for (const Transition& transition : document_.machine()->model().transitions) {
            ids.emplace(transition.name, transition.id);
        }
        for (const std::string& name : steps_->path()) {
            path.push_back(ids[name]);
        }
    }
    spotlight_.setPath(std::move(path));
}

void StepsView::spotlightStep() {
    const QModelIndexList selected = selectionModel()->selectedRows();
    spotlight_.setStep(selected.isEmpty() ? std::nullopt : steps_->pathIndex(selected.first().row()));
}

} // namespace pathfront
