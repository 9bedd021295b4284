#include "core/generate/mutants/mutant_tour.h"

#include "core/analysis/budgets.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

constexpr int kRestartCost = 2; ///< in inputs

/// The most worth for its inputs that any beginning of a walk has, and that beginning's length.
std::pair<double, int> yieldOf(std::span<const Kill> catches, int taken, int overhead) {
    // Outputs are worth more than a state, which a system may not report.
    const auto worth = [](Exposure exposure) { return exposure == Exposure::Outputs ? 4 : static_cast<int>(exposure); };
    std::pair best(0.0, 0);
    double sum = 0;
    for (const Kill& each : catches) {
        sum += worth(each.by) - worth(each.before);
        best = std::max(best, {sum / (each.inputs - taken + overhead), each.inputs - taken});
    }
    return best;
}

} // namespace

MutantTour::MutantTour(const MutantSchema& schema, std::shared_ptr<const MoveRules> rules, KillMatrix& killMatrix,
                       RandomWalker& walker, const ReachOptions& options, std::stop_token stop)
    : schema_(schema), rules_(std::move(rules)), machine_(*rules_->machine()), killMatrix_(killMatrix), walker_(walker),
      maxLength_(options.maxLength), stop_(std::move(stop)), mutantsOf_(machine_.model().transitions.size()),
      reachTargets_(machine_.model(), options.closed), chainer_(machine_, options.closed),
      graph_(std::make_unique<MoveGraph>(rules_, stop_)), executor_(rules_->machine()) {
    for (int mutant = 0; mutant < std::ssize(schema.mutants()); ++mutant) {
        std::ranges::for_each(schema.transitionsOf(mutant), [&](int t) { mutantsOf_[t].push_back(mutant); });
    }
    for (int transition = 0; transition < std::ssize(mutantsOf_); ++transition) {
        if (!options.closed[transition] && !inputsLikelyToKill(transition).empty()) {
            reachTargets_.add({ReachTarget::Kind::Transition, transition});
        }
    }
    catchUp(0);
}

std::vector<int> MutantTour::inputsLikelyToKill(int transition) const {
    const Model& model = machine_.model();
    std::vector<int> inputs;
    const auto addOf = [&](int index) {
        const int input = model.transitions[machine_.asTried(index)].input;
        inputs.push_back(input != kNoInput ? input
                                           : model.wait.value_or(index % static_cast<int>(model.inputs.size())));
    };
    for (const int mutant : mutantsOf_[transition]) {
        if (killMatrix_.seen(mutant) == Exposure::Outputs || model.inputs.empty()) {
            continue;
        }
        addOf(transition);
        if (const int target = schema_.mutants()[mutant].target; target != Mutant::kNone) {
            std::ranges::for_each(machine_.leaving(target), addOf);
        }
    }
    return inputs;
}

// Follows the kill matrix's present test from an input on.
void MutantTour::catchUp(std::size_t known) {
    if (known == 0) {
        node_ = graph_->start()->to;
        executor_.start();
        executor_.save(start_);
    }
    for (const Stimulus& stimulus : std::span(killMatrix_.present()).subspan(known)) {
        executor_.send(stimulus.input, stimulus.arguments);
        const MoveGraph::Move* move = graph_->follow(node_, stimulus);
        node_ = move != nullptr ? move->to : node_;
    }
}

bool MutantTour::advance() {
    if (graph_->bytes() > budgets::kBytesOfTour) {
        graph_ = std::make_unique<MoveGraph>(rules_, stop_);
        catchUp(0);
    }
    const PathQuery query{.from = node_,
                          .taken = static_cast<int>(killMatrix_.present().size()),
                          .restartCost = kRestartCost,
                          .maxLength = maxLength_,
                          .budget = budgets::kMovesOfTourLeg + 20 * std::ssize(mutantsOf_)};
    PathResult found = findPath(*graph_, reachTargets_, query, stop_);
    if (!found.path && !found.exhausted) {
        found = chainer_.find(*graph_, reachTargets_, query, stop_);
    }
    const std::optional<Path>& path = found.path;
    if (!path) {
        return false;
    }
    for (const int transition : path->moves.back()->fired) {
        if (const ReachTarget reachTarget{ReachTarget::Kind::Transition, transition};
            reachTargets_.contains(reachTarget)) {
            if (!probe(*path, transition)) {
                reachTargets_.remove(reachTarget);
            }
            break;
        }
    }
    return true;
}

bool MutantTour::probe(const Path& path, int transition) {
    constexpr int kLongestProbe = 24;
    const int probes = std::clamp(20'000 / static_cast<int>(mutantsOf_.size()), 12, 48);
    RandomWalker::WalkOptions walkOptions{.inputs = inputsLikelyToKill(transition)};
    if (walkOptions.inputs.empty()) {
        return false;
    }
    Inputs approach;
    std::ranges::move(graph_->stimuli(path.moves), std::back_inserter(approach));
    Configuration from = start_;
    if (!path.restarts) {
        executor_.save(from);
    }
    const int taken = path.restarts ? 0 : static_cast<int>(killMatrix_.present().size());
    const int known = static_cast<int>(approach.size());
    std::pair<double, Inputs> best;
    for (int i = 0; i < probes; ++i) {
        // Most keep the way there and vary the rest.
        const int kept = std::max(0, known - (i % 4 == 3 ? walker_.random.below(kLongestProbe / 4) : i % 2));
        walkOptions.length =
            std::min(known + 1 + walker_.random.below(i % 3 == 0 ? kLongestProbe : 6), maxLength_ - taken);
        Inputs walk = walker_.walk(from, std::span(approach).first(kept), walkOptions);
        const auto [yield, length] = yieldOf(killMatrix_.trial(path.restarts, walk), taken, kRestartCost);
        if (yield > best.first) {
            walk.resize(length);
            best = {yield, std::move(walk)};
        }
    }
    if (best.first == 0 || !killMatrix_.keep(path.restarts, std::move(best.second))) {
        return false;
    }
    catchUp(taken);
    return true;
}

} // namespace pathfront::inline generate
