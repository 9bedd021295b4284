#include "core/generate/fronts/observability.h"

#include "core/analysis/budgets.h"
#include "core/explore/product.h"
#include "core/generate/fronts/targets.h"
#include "core/model/lowering.h"

namespace pathfront::inline generate {
namespace {

MachineRef withoutTheWorkOf(const Machine& machine, int target) {
    Model model = machine.model().isChart() ? machine.model().written() : machine.model();
    Transition& idle = model.transitions[target];
    if (idle.input == kNoInput) {
        model.transitions.erase(model.transitions.begin() + target); // staying put, it would fire for ever
    } else {
        idle.target = idle.source;
        idle.action.clear();
        idle.stays = true;
    }
    return std::make_shared<Machine>(model.isChart() ? lower(std::move(model)) : std::move(model));
}

bool differOn(Product& both, std::span<const Stimulus> test) {
    return both.start().differs ||
           std::ranges::any_of(test, [&](const Stimulus& stimulus) { return both.send(stimulus).differs; });
}

} // namespace

ObservabilityCheck::ObservabilityCheck(MachineRef machine, int target)
    : machine_(std::move(machine)),
      lacking_(isTransitionTarget(machine_->model(), target) ? withoutTheWorkOf(*machine_, target) : nullptr) {}

bool ObservabilityCheck::shows(std::span<const Stimulus> test) const {
    if (!lacking_) {
        return true;
    }
    Product both(machine_, lacking_);
    return differOn(both, test);
}

std::optional<std::vector<Stimulus>> ObservabilityCheck::extension(std::span<const Stimulus> test,
                                                                   const std::stop_token& stop) const {
    if (!lacking_) {
        return std::vector<Stimulus>();
    }
    Product both(machine_, lacking_);
    if (differOn(both, test)) {
        return std::vector<Stimulus>();
    }
    MoveGraph graph(std::make_shared<MoveRules>(machine_), stop);
    if (graph.start() == nullptr) {
        return std::nullopt;
    }

    const std::size_t mostPairs = budgets::kCellsOfPairsForTarget / (machine_->model().variableCells + 30);
    return both.distinguish(graph, graph.after(graph.start()->to, test), mostPairs, stop);
}

} // namespace pathfront::inline generate
