#include "ui/panels/steps/steps_view.h"

#include "core/engine/own_records.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace pathfront::inline panels {

StepsView::StepsView(const Document& document, Highlight& highlight)
    : document_(document), highlight_(highlight), steps_(new StepsModel(this)) {
    showAsTable(this, steps_, tr("Steps"), tr("The inputs to send and the outputs to expect"));
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &StepsView::highlightStep);
    document.listen(Document::Edited, this, [this] {
        if (isVisible()) {
            highlightPath();
            highlightStep();
        }
    });
}

void StepsView::setTrace(const Trace& trace, MachineRef origin) {
    origin_ = std::move(origin);
    const auto hasTime = [](const SyntaxTree::Entry& entry) { return entry->after.has_value(); };
    const MachineRef machine = origin_ ? origin_ : document_.machine();
    steps_->setTrace(machine ? withOwnRecordsMarked(trace, machine->model()) : trace,
                     machine ? machine->model().wait.has_value()
                             : document_.isOpen() && std::ranges::any_of(document_.syntax()->entries(), hasTime));
    // A test may still expect an output that the model has lost.
    setColumnHidden(StepsModel::Outputs, machine && machine->model().outputs.empty() && !steps_->hasOutputs());
    scrollToTop();
    fit();
    if (isVisible()) {
        highlightPath();
    }
}

void StepsView::flagInput(std::optional<int> number) {
    if (const std::optional<int> row = steps_->flagInput(number)) {
        scrollTo(steps_->index(*row, 0), PositionAtCenter);
    }
    fit();
}

void StepsView::showEvent(QShowEvent* event) {
    QTreeView::showEvent(event);
    highlightPath();
    highlightStep();
}

void StepsView::hideEvent(QHideEvent* event) {
    QTreeView::hideEvent(event);
    highlight_.setPath({});
}

void StepsView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    fit();
}

void StepsView::fit() {
    fitColumns(this, isColumnHidden(StepsModel::Outputs) ? StepsModel::StateAfter : StepsModel::Outputs);
}

void StepsView::highlightPath() {
    std::vector<ElementId> path;
    if (!steps_->path().empty()) {
        std::unordered_map<std::string_view, ElementId> ids;
        const SyntaxTree& syntax = *document_.syntax();
        std::unordered_set<ElementId> present;
        for (const SyntaxTree::Entry& entry : syntax.entries()) {
            if (entry->kind == DeclarationKind::Transition) {
                ids.emplace(entry->name.text, entry.id);
                present.insert(entry.id);
            }
        }
        for (const Transition& transition : origin_ ? origin_->model().transitions : std::span<const Transition>()) {
            if (present.contains(transition.id)) {
                ids[transition.name] = transition.id;
            }
        }
        // One that is gone is 0, so that the rest keep their numbers.
        for (const std::string& name : steps_->path()) {
            const std::string_view declared = std::string_view(name).substr(0, name.find('@'));
            path.push_back(ids.contains(name) ? ids[name] : ids[declared]);
        }
    }
    highlight_.setPath(std::move(path), steps_->numbers());
}

void StepsView::highlightStep() {
    const QModelIndexList selected = selectionModel()->selectedRows();
    highlight_.setStep(selected.isEmpty() ? std::nullopt : steps_->pathIndex(selected.first().row()));
}

QAction* simulateAction(QObject* parent) {
    auto* action = new QAction(themedIcon("run"), StepsView::tr("&Open in Simulator"), parent);
    action->setIconText(StepsView::tr("Simulate"));
    action->setToolTip(StepsView::tr("Open this test in the simulator"));
    return action;
}

} // namespace pathfront::inline panels
