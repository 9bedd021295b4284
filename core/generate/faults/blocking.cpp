#include "core/generate/faults/blocking.h"

#include "core/analysis/budgets.h"
#include "core/analysis/graph.h"
#include "core/explore/portfolio.h"
#include "core/generate/faults/fault_bypass.h"
#include "core/generate/faults/hazards.h"
#include "core/generate/outcome.h"
#include "core/model/choices.h"
#include "core/model/print/printer.h"

#include <map>
#include <set>

namespace pathfront::inline generate {
namespace {

constexpr int kMostBypassRounds = 6;
constexpr std::size_t kMostHazardsTried = 8;

bool isEndless(const Fault& fault) {
    return fault.kind == FaultKind::EndlessChain || fault.kind == FaultKind::EndlessWait;
}

bool mayMeetAHazard(const Model& model, const Prover& prover) {
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        if (std::ranges::any_of(prover.possibleFaults(t),
                                [](const Fault& fault) { return !outgrowsItsType(fault) && !isEndless(fault); })) {
            return true;
        }
    }
    return false;
}

/// Those of the actions that ranges show never to end.
std::vector<Fault> certainFaults(const Model& model, const Prover& prover) {
    std::vector<Fault> faults;
    for (int t = 0; t < std::ssize(model.transitions); ++t) {
        for (const Fault& fault : prover.possibleFaults(t)) {
            if (liesIn(fault, model.transitions[t].action, model) &&
                prover.refute({ReachTarget::Kind::Transition, t})) {
                faults.push_back(fault);
            }
        }
    }
    return faults;
}

class BlockingSearch {
public:
    BlockingSearch(const RefutedGoals& goals, FaultLog& log, Job& job)
        : goals_(goals), real_(goals.real->model()), log_(log), job_(job), verdicts_(goals.reachTargets.size()),
          proved_(goals.reachTargets.size()) {}

    std::vector<VerdictPastFaults> run() && {
        if (const FaultReport start = faultOf(goals_.real, {}); start.fault) {
            log_.note(start);
            return {verdicts_.size(), blockedBy(start.fault)};
        }
        const Model& model = goals_.machine->model();
        const bool hazardous = !goals_.isFaultless && mayMeetAHazard(model, goals_.prover);
        const auto isCertain = [&](const Fault& fault) { return !goals_.isFaultless || outgrowsItsType(fault); };
        if (!hazardous && log_.reports().empty() &&
            std::ranges::none_of(certainFaults(model, goals_.prover), isCertain) &&
            std::ranges::count(goals_.invariants, InvariantStatus::Proved) == std::ssize(goals_.invariants)) {
            return std::move(verdicts_);
        }
        if (hazardous && !knowsAFaultyOperation() && job_.proceed()) {
            seekAHazard();
        }
        // Each round may show a fault that lay behind those before, and its proofs are then void.
        bool complete = false;
        for (int round = 0; round < kMostBypassRounds && !complete && job_.proceed(); ++round) {
            complete = searchPastFaults();
        }
        const std::vector<std::vector<bool>> beyond = statesBeyondFaults();
        for (std::size_t goal = 0; goal < verdicts_.size(); ++goal) {
            if (verdicts_[goal].status != GoalStatus::Blocked && !(complete && proved_[goal])) {
                verdicts_[goal] = withoutWitness(goals_.reachTargets[goal], beyond);
            }
        }
        return std::move(verdicts_);
    }

private:
    VerdictPastFaults blockedBy(const Fault& fault) const { return {GoalStatus::Blocked, reasonBehind(fault, real_)}; }

    bool knowsAFaultyOperation() const { return log_.faultyOperation(real_) != nullptr; }

    /// Runs inputs of a copy on the real machine, without those that only the copy has.
    Fault witness(const Machine& copy, Inputs inputs) {
        std::erase_if(inputs, [&](const Stimulus& stimulus) { return stimulus.input >= std::ssize(real_.inputs); });
        const FaultReport report = faultOf(goals_.real, translate(copy, *goals_.real, std::move(inputs)));
        if (std::ranges::count(log_.reports(), report.fault, &FaultReport::fault) == 0) {
            log_.note(shortened(goals_.real, report));
        }
        return report.fault;
    }

    void seekAHazard() {
        HazardDetector detector = hazardDetectorOf(real_);
        const auto machine = std::make_shared<const Machine>(std::move(detector.model));
        const Prover prover(machine, job_.stopToken());
        std::erase_if(detector.reachTargets,
                      [&](ReachTarget reachTarget) { return prover.refute(reachTarget).has_value(); });
        detector.reachTargets.resize(std::min(detector.reachTargets.size(), kMostHazardsTried));
        const Reached found =
            reach(std::make_shared<MoveRules>(machine), prover, detector.reachTargets,
                  {.budget = budgets::kMovesPastFaults, .closed = refutedTransitions(machine->model(), prover)},
                  job_.stopToken());
        witness(*machine, found.witness.value_or(Inputs()));
    }

    Bypass presentBypass() const {
        Bypass bypass{.guesses = knowsAFaultyOperation() || !others_.empty(), .others = others_};
        for (std::size_t i = 0; i < goals_.invariants.size() && !bypass.guesses; ++i) {
            if (goals_.invariants[i] == InvariantStatus::Proved) {
                bypass.keptInvariants.push_back(real_.invariants[i]);
            }
        }
        return bypass;
    }

    /// For a fault that the copy still has.
    void bypassToo(const Fault& fault) {
        const auto same = [&](const Fault& other) { return other.span == fault.span; };
        if (fault && fault.kind != FaultKind::EndlessWait && std::ranges::none_of(others_, same)) {
            others_.push_back(fault);
        }
    }

    /// False if it has learnt of faults that its copy of the machine did not get past.
    bool searchPastFaults() {
        const Bypass bypass = presentBypass();
        const auto isCurrent = [&] {
            return others_.size() == bypass.others.size() && (bypass.guesses || !knowsAFaultyOperation());
        };
        copy_ = std::make_shared<Machine>(withBypass(goals_.machine->model(), bypass));
        const Prover prover(copy_, job_.stopToken());
        std::ranges::for_each(certainFaults(copy_->model(), prover), [this](const Fault& f) { bypassToo(f); });
        for (const FaultReport& report : log_.reports()) {
            bypassToo(faultOf(copy_, translate(*goals_.real, *copy_, report.stimuli)).fault);
        }
        open_.clear();
        for (int goal = 0; goal < std::ssize(verdicts_); ++goal) {
            proved_[goal] = std::ranges::all_of(goals_.reachTargets[goal], [&](ReachTarget reachTarget) {
                return prover.refute(reachTarget).has_value();
            });
            if (!proved_[goal] && verdicts_[goal].status != GoalStatus::Blocked) {
                open_.push_back(goal);
            }
        }
        if (isCurrent() && !open_.empty()) {
            const auto rules = std::make_shared<const MoveRules>(copy_);
            const ReachOptions options{.budget = budgets::kMovesPastFaults,
                                       .closed = refutedTransitions(copy_->model(), prover)};
            searchForAll(rules, options);
            searchForEach(rules, prover, isCurrent);
        }
        return isCurrent() && !job_.stopToken().stop_requested();
    }

    /// One search serves all goals, and on a small model proves them all.
    void searchForAll(const std::shared_ptr<const MoveRules>& rules, const ReachOptions& options) {
        MoveGraph graph(rules, job_.stopToken());
        for (std::int64_t work = 0; graph.start() != nullptr && !open_.empty() && work < 10 * options.budget;) {
            ReachTargetSet reachTargets(copy_->model(), options.closed);
            for (const int goal : open_) {
                std::ranges::for_each(goals_.reachTargets[goal],
                                      [&](ReachTarget reachTarget) { reachTargets.add(reachTarget); });
            }
            const PathResult found = findPath(graph, reachTargets, {.budget = options.budget}, job_.stopToken());
            work += found.work + std::ssize(copy_->model().transitions);
            if (proofByExhaustion(*rules, found)) {
                std::ranges::for_each(std::exchange(open_, {}), [&](int goal) { proved_[goal] = true; });
            }
            Inputs inputs;
            std::ranges::move(graph.stimuli(found.path.value_or(Path()).moves), std::back_inserter(inputs));
            if (!found.path || !follow(inputs)) {
                break;
            }
        }
        noteFaults(graph.faultyInputs());
    }

    template <typename IsCurrent>
    void searchForEach(const std::shared_ptr<const MoveRules>& rules, const Prover& prover,
                       const IsCurrent& isCurrent) {
        Portfolio portfolio(rules, prover, goals_.reachTargets, {.moves = budgets::kMovesPastFaults}, job_);
        while (!open_.empty() && Executor(copy_).start() && portfolio.hasWorkWithin(job_.effort()) && isCurrent() &&
               job_.proceed()) {
            for (const auto& [goal, found] : portfolio.advance(open_, job_.effort())) {
                follow(found.witness.value_or(Inputs()));
                proved_[goal] = found.infeasible.has_value();
                std::erase(open_, goal);
            }
            noteFaults(portfolio.takeFaults());
        }
    }

    void noteFaults(std::span<const Inputs> suspects) {
        for (const Inputs& inputs : suspects) {
            bypassToo(faultOf(copy_, inputs).fault);
            witness(*copy_, inputs);
        }
    }

    /// Closes the goals that some inputs of the copy meet. The real machine must fault on the way to them, and that
    /// fault is what blocks them. False if there are none.
    bool follow(const Inputs& inputs) {
        Executor executor(copy_);
        WatchRecorder watcher;
        std::set<ReachTarget> met;
        bool running = executor.start(&watcher);
        for (std::size_t i = 0; running; ++i) {
            std::ranges::for_each(executor.fired(), [&](int t) { met.insert({ReachTarget::Kind::Transition, t}); });
            std::ranges::for_each(std::exchange(watcher.held, {}),
                                  [&](int w) { met.insert({ReachTarget::Kind::Watch, w}); });
            running = i < inputs.size() && executor.send(inputs[i].input, inputs[i].arguments, &watcher);
        }
        const Fault fault = witness(*copy_, inputs);
        return 0 < std::erase_if(open_, [&](int goal) {
                   const bool isMet = std::ranges::any_of(
                       goals_.reachTargets[goal], [&](ReachTarget reachTarget) { return met.contains(reachTarget); });
                   if (isMet && fault) {
                       verdicts_[goal] = blockedBy(fault);
                   }
                   return isMet;
               });
    }

    /// For each fault of the log, the states of the goals' machine that it may lead to.
    std::vector<std::vector<bool>> statesBeyondFaults() const {
        const Model& model = goals_.machine->model();
        const Graph graph = stateGraph(model);
        std::map<ElementId, std::vector<int>> sources;
        for (const Transition& transition : model.transitions) {
            sources[transition.id].push_back(transition.source);
        }
        std::vector<std::vector<bool>> beyond;
        for (const FaultReport& report : log_.reports()) {
            beyond.push_back(reachable(graph, sources[real_.transitions[std::max(report.fault.transition, 0)].id]));
        }
        return beyond;
    }

    /// For a goal that was neither met past a fault nor proved to be out of reach there.
    VerdictPastFaults withoutWitness(std::span<const ReachTarget> reachTargets,
                                     std::span<const std::vector<bool>> beyond) const {
        for (std::size_t i = 0; i < beyond.size(); ++i) {
            if (std::ranges::any_of(reachTargets, [&](ReachTarget reachTarget) {
                    return beyond[i][stateOf(goals_.machine->model(), reachTarget)];
                })) {
                return {GoalStatus::Blocked,
                        "no test can meet it, and it may lie behind " + describe(log_.reports()[i].fault, real_)};
            }
        }
        if (job_.stopToken().stop_requested()) {
            return {GoalStatus::Unknown, "the search was stopped before it was settled"};
        }
        const auto doubtful = std::ranges::find(goals_.invariants, InvariantStatus::Unknown);
        return {GoalStatus::Unknown,
                doubtful == goals_.invariants.end()
                    ? "no test meets it without a model fault, and none was found or ruled out on the way"
                    : "no test meets it while the invariant " +
                          printName(real_.invariants[doubtful - goals_.invariants.begin()].name) +
                          " holds, which was neither broken nor proved"};
    }

    const RefutedGoals& goals_;
    const Model& real_;
    FaultLog& log_;
    Job& job_;
    std::vector<VerdictPastFaults> verdicts_;
    std::vector<bool> proved_; ///< by goal, in the present round
    std::vector<int> open_;
    std::vector<Fault> others_;
    MachineRef copy_;
};

} // namespace

std::vector<VerdictPastFaults> findBlockedGoals(const RefutedGoals& goals, FaultLog& log, Job& job) {
    if (mayRepeatAChoice(goals.real->model())) {
        return {goals.reachTargets.size(),
                {GoalStatus::Unknown, "no test was found, and nothing is proved where one 'either' may run twice in a "
                                      "step; a 'for' loop avoids that"}};
    }
    return goals.reachTargets.empty() ? std::vector<VerdictPastFaults>() : BlockingSearch(goals, log, job).run();
}

} // namespace pathfront::inline generate
