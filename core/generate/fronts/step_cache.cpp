#include "core/generate/fronts/step_cache.h"

#include "core/analysis/liveness.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// Those that decide nothing in any state, such as a count of sales that is only ever output.
std::vector<bool> inertVariables(const Model& model) {
    const Liveness liveness(model);
    std::vector<bool> inert(model.variables.size(), true);
    for (int variable = 0; variable < std::ssize(inert); ++variable) {
        for (int state = 0; inert[variable] && state < std::ssize(model.states); ++state) {
            inert[variable] = !liveness.isLive(state, variable);
        }
    }
    return inert;
}

bool assignsAny(const std::vector<Statement>& statements, const std::vector<bool>& inert, bool wanted) {
    return std::ranges::any_of(statements, [&](const Statement& s) {
        return (s.kind == Statement::Kind::Assign && inert[s.operands[0].root().index] == wanted) ||
               assignsAny(s.then, inert, wanted) || assignsAny(s.otherwise, inert, wanted);
    });
}

} // namespace

StepCache::StepCache(MachineRef machine, std::shared_ptr<const TargetGoal> goal, std::stop_token stop)
    : executor_(std::move(machine)), goal_(std::move(goal)), stop_(std::move(stop)) {
    const Model& model = executor_.machine().model();
    const std::vector<bool> inert = inertVariables(model);
    for (std::size_t v = 0; v < inert.size(); ++v) {
        for (int cell = 0; inert[v] && cell < model.variables[v].type->cells; ++cell) {
            inertCells_.push_back(model.variables[v].offset + cell);
        }
    }
    for (const Transition& transition : model.transitions) {
        writes_.push_back({assignsAny(transition.action, inert, false), assignsAny(transition.action, inert, true)});
    }
    clear();
}

void StepCache::clear() {
    variables_.clear();
    arguments_.clear();
    lists_.clear();
    moves_.assign(std::size_t{1} << kMoveBits, CachedStep());
    budget_ = kBudget;

    variables_.draft() = executor_.machine().initial().variables;
    start_ = {.from = {0, variables_.intern()}};
    record(start_, goal_->start(executor_));
}

void StepCache::allowForContents() {
    while (full()) {
        budget_ *= 4;
    }
}

void StepCache::execute(CachedStep& move) {
    throwIfStopped();
    ++misses_;
    if (loaded_ != move.from.variables) {
        executor_.loadVariables(variables_[move.from.variables]);
    }
    executor_.setState(static_cast<int>(move.from.state));
    record(move, goal_->send(executor_, move.input, arguments_[move.arguments]));
}

void StepCache::record(CachedStep& move, std::optional<int> distance) {
    if (!distance) {
        const auto known = std::ranges::find(faults_, executor_.fault());
        move.faulted = true;
        move.member = ~static_cast<int>(known - faults_.begin());
        if (known == faults_.end()) {
            faults_.push_back(executor_.fault());
        }
        loaded_.reset();
        return;
    }
    const std::span<const int> fired = executor_.fired();
    move.distance = static_cast<std::uint16_t>(*distance);
    move.unexpected = fired.empty();
    move.to = {static_cast<std::uint32_t>(executor_.state()), move.from.variables};
    if (std::ranges::any_of(fired, [&](int transition) { return writes_[transition].live; })) {
        Cells& values = variables_.draft();
        executor_.saveVariables(values);
        for (const int cell : inertCells_) {
            values.cells[cell] = executor_.machine().initial().variables.cells[cell];
        }
        move.to.variables = variables_.intern();
    }
    loaded_ = move.to.variables;
    if (std::ranges::any_of(fired, [&](int transition) { return writes_[transition].inert; })) {
        loaded_.reset(); // or a counter would add up over all neighbours
    }
    if (fired.size() <= 1) {
        move.member = fired.empty() ? goal_->affectingCount() : goal_->member(fired.front());
        return;
    }
    move.member = ~static_cast<int>(lists_.size());
    lists_.push_back(static_cast<int>(fired.size()));
    for (const int transition : fired) {
        lists_.push_back(goal_->member(transition));
    }
}

} // namespace pathfront::inline generate
