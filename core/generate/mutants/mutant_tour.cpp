#include "core/generate/mutants/mutant_tour.h"

#include "core/analysis/budgets.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

constexpr int kRestartCost = 2; ///< in inputs
constexpr int kLongestLastLeg = 8;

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

MutantTour::MutantTour(const MutantSchema& schema, std::shared_ptr<const MoveRules> rules, const KnownWays& ways,
                       KillMatrix& killMatrix, RandomWalker& walker, const ReachOptions& options, std::int64_t budget,
                       std::stop_token stop)
    : schema_(schema), rules_(std::move(rules)), machine_(*rules_->machine()), ways_(ways), killMatrix_(killMatrix),
      walker_(walker), maxLength_(options.maxLength), budget_(budget), stop_(std::move(stop)),
      mutantsOf_(machine_.model().transitions.size()), reachTargets_(machine_.model(), options.closed),
      chainer_(machine_, options.closed), graph_(std::make_unique<MoveGraph>(rules_, stop_)),
      executor_(rules_->machine()), scout_(executor_) {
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

std::optional<MutantTour::Leg> MutantTour::legOf(const PathResult& found) const {
    if (!found.path) {
        return std::nullopt;
    }
    const auto isOpen = [this](int t) { return reachTargets_.contains({ReachTarget::Kind::Transition, t}); };
    return Leg{found.path->restarts, graph_->stimuli(found.path->moves),
               *std::ranges::find_if(found.path->moves.back()->fired, isOpen)};
}

std::optional<MutantTour::Leg> MutantTour::knownLeg() {
    for (; nextKnown_ < std::ssize(mutantsOf_); ++nextKnown_) {
        if (reachTargets_.contains({ReachTarget::Kind::Transition, nextKnown_})) {
            if (std::optional<Inputs> way = ways_.to(nextKnown_); way && std::ssize(*way) <= maxLength_) {
                return Leg{true, std::move(*way), nextKnown_};
            }
        }
    }
    return std::nullopt;
}

std::optional<MutantTour::Leg> MutantTour::nextLeg() {
    constexpr std::size_t kLegsInTest = 3;
    constexpr std::size_t kLongWay = 100;
    constexpr std::size_t kLargeModel = 256; ///< transitions
    std::optional<Leg> known = knownLeg();
    const bool isHasty = known && known->inputs.size() < kLongWay && mutantsOf_.size() > kLargeModel;
    const std::size_t taken = killMatrix_.present().size();
    PathQuery query{.restartCost = kRestartCost,
                    .maxLength = maxLength_,
                    .budget = isHasty ? budgets::kMovesOfChainingLeg
                                      : budgets::kMovesOfTourLeg + 20 * std::ssize(mutantsOf_)};
    // A failure in a short test is easy to debug, but a long way from the start is worth making use of.
    if ((!known || known->inputs.size() < kLongWay) &&
        taken >= std::max<std::size_t>(budgets::kInputsOfShortTest - kLongestLastLeg, kLegsInTest * firstLeg_)) {
        std::optional<Leg> leg = legOf(findPath(*graph_, reachTargets_, query, stop_));
        if (leg || known) {
            return leg ? leg : known;
        }
        firstLeg_ = taken;
    }
    query.from = node_;
    query.taken = static_cast<int>(taken);
    PathResult found = findPath(*graph_, reachTargets_, query, stop_);
    if (!found.path && !found.exhausted && !isHasty) {
        found = chainer_.find(*graph_, reachTargets_, query, stop_);
    }
    return found.path ? legOf(found) : known;
}

bool MutantTour::advance() {
    if (graph_->bytes() > budgets::kBytesOfTour) {
        pastWork_ += graph_->evaluations();
        graph_ = std::make_unique<MoveGraph>(rules_, stop_);
        catchUp(0);
    }
    const std::optional<Leg> leg = hasWorkLeft() ? nextLeg() : std::nullopt;
    if (leg && !probe(*leg)) {
        reachTargets_.remove({ReachTarget::Kind::Transition, leg->transition});
    }
    return leg.has_value();
}

bool MutantTour::probe(const Leg& leg) {
    constexpr int kLongestProbe = 24;
    const int probes = std::clamp(20'000 / static_cast<int>(mutantsOf_.size()), 12, 48);
    RandomWalker::WalkOptions walkOptions{.inputs = inputsLikelyToKill(leg.transition)};
    if (walkOptions.inputs.empty()) {
        return false;
    }
    const Inputs& approach = leg.inputs;
    const int taken = leg.restarts ? 0 : static_cast<int>(killMatrix_.present().size());
    // All probes share the way there but for its end, so that part is run once.
    const int shared = std::max(0, static_cast<int>(approach.size()) - kLongestProbe / 4);
    const std::span<const Stimulus> lead = std::span(approach).first(shared);
    Lockstep::Position there = killMatrix_.position(leg.restarts);
    killMatrix_.trial(there, lead);
    Configuration from = start_;
    if (!leg.restarts) {
        executor_.save(from);
    }
    scout_.load(from);
    std::ranges::for_each(lead, [this](const Stimulus& each) { scout_.send(each.input, each.arguments); });
    scout_.save(from);
    const int known = static_cast<int>(approach.size()) - shared;
    std::pair<double, Inputs> best;
    for (int i = 0; i < probes && hasWorkLeft(); ++i) {
        // Most keep the way there and vary the rest.
        const int kept = std::max(0, known - (i % 4 == 3 ? walker_.random.below(kLongestProbe / 4) : i % 2));
        walkOptions.length =
            std::min(known + 1 + walker_.random.below(i % 3 == 0 ? kLongestProbe : 6), maxLength_ - taken - shared);
        Inputs walk = walker_.walk(from, std::span(approach).subspan(shared, kept), walkOptions);
        Lockstep::Position position = there;
        const auto [yield, length] = yieldOf(killMatrix_.trial(position, walk), taken + shared, shared + kRestartCost);
        if (yield > best.first) {
            walk.resize(length);
            best = {yield, std::move(walk)};
        }
    }
    best.second.insert(best.second.begin(), lead.begin(), lead.end());
    if (best.first == 0 || !killMatrix_.keep(leg.restarts, std::move(best.second), shared)) {
        return false;
    }
    firstLeg_ = taken == 0 ? killMatrix_.present().size() : firstLeg_;
    catchUp(taken);
    return !inputsLikelyToKill(leg.transition).empty();
}

} // namespace pathfront::inline generate
