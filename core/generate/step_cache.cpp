#include "core/generate/step_cache.h"

#include <algorithm>

namespace pathfront {
namespace {

bool assignsAnything(const std::vector<Statement>& statements) {
    return std::ranges::any_of(statements, [](const Statement& s) {
        return s.kind == Statement::Kind::Assign || assignsAnything(s.then) || assignsAnything(s.otherwise);
    });
}

} // namespace

StepCache::StepCache(MachineRef machine, std::shared_ptr<const TargetGoal> goal, std::stop_token stop)
    : executor_(std::move(machine)), goal_(std::move(goal)), stop_(std::move(stop)) {
    const Model& model = executor_.machine().model();
    expected_.resize(model.states.size());
    for (const Transition& transition : model.transitions) {
        writes_.push_back(assignsAnything(transition.action) ? 1 : 0);
        if (transition.input != kNoInput) {
            expected_[transition.source] |= std::uint64_t{1} << (transition.input % 64U);
        }
    }
    clear();
}

void StepCache::clear() {
    variables_.clear();
    arguments_.clear();
    lists_.clear();
    moves_.assign(std::size_t{1} << kMoveBits, Move());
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

void StepCache::execute(Move& move) {
    throwIfStopped();
    if (loaded_ != move.from.variables) {
        executor_.loadVariables(variables_[move.from.variables]);
    }
    executor_.setState(static_cast<int>(move.from.state));
    record(move, goal_->send(executor_, move.input, arguments_[move.arguments]));
}

void StepCache::record(Move& move, std::optional<int> distance) {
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
    if (std::ranges::any_of(fired, [&](int transition) { return writes_[transition] != 0; })) {
        executor_.saveVariables(variables_.draft());
        move.to.variables = variables_.intern();
    }
    loaded_ = move.to.variables;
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

} // namespace pathfront
