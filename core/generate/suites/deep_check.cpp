#include "core/generate/suites/deep_check.h"

#include "core/analysis/budgets.h"
#include "core/analysis/firing_conditions.h"
#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/generate/faults/hazards.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/criteria.h"
#include "core/generate/suites/dead_ends.h"
#include "core/generate/suites/initial_coverage.h"
#include "core/generate/suites/overlaps.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/limits.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace pathfront::inline generate {
namespace {

class DeepChecker {
public:
    DeepChecker(const MachineRef& machine, const SyntaxTree& syntax, Job& job)
        : machine_(machine), model_(machine->model()), syntax_(syntax), job_(job) {}

    DeepCheck run() && {
        // A fault at the start is the one problem; that nothing else can happen follows from it.
        if (Executor(machine_).start()) {
            const GoalSet goals(machine_, instrumentTransitions(model_));
            const InitialCoverage found = look(goals, 1);
            if (!found.isFaultless) {
                checkHazards();
            }
            result_.invariants = checkInvariants(machine_, faults_, job_);
            checkTransitions(found);
            checkOverlaps(found.infeasible);
            std::ranges::for_each(findDeadEnds(found, job_), [this](const DeadEnd& end) { warnOf(end); });
        } else {
            result_.invariants = checkInvariants(machine_, faults_, job_);
        }
        result_.faults = faults_.distinct(model_);
        markBrokenInvariants(model_, result_.faults, result_.invariants);
        for (const FaultReport& report : result_.faults) {
            const int transition = report.fault.transition;
            add(DeepProblem::Kind::Fault, transition < 0 ? 0 : model_.transitions[transition].id, report.fault.span,
                "model fault: " + describe(report.fault, model_), report.stimuli);
        }
        std::ranges::stable_sort(result_.problems, {}, [](const DeepProblem& p) { return p.diagnostic.span.begin; });
        return std::move(result_);
    }

private:
    /// An overlap or a hazard that stays undecided is not reported, so they get less work than the transitions.
    static constexpr double kShareOfSuspicions = 0.25;

    InitialCoverage look(const GoalSet& goals, double share) {
        InitialCoverage found =
            initialCoverage(goals, {.wanted = std::vector(goals.goals().size(), true), .share = share}, job_);
        logFaults(found, faults_);
        return found;
    }

    void checkTransitions(const InitialCoverage& found) {
        const std::vector<Goal> verdicts = verdictsOn(found, result_.invariants, faults_, job_);
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(*found.tourContext.goals, found.tests);
        std::map<ElementId, std::vector<int>> copies;
        for (int t = 0; t < std::ssize(hits); ++t) {
            copies[model_.transitions[t].id].push_back(t);
            if (verdicts[t].status == GoalStatus::Unknown && !hits[t] && result_.undecided++ == 0 &&
                !verdicts[t].reason.empty()) {
                result_.whyUndecided = printName(model_.transitions[t].name) + ": " + verdicts[t].reason;
            }
        }
        for (const auto& [id, family] : copies) {
            warnIfDead(family, verdicts);
        }
    }

    /// Once for all the copies of a declaration. That some of them give way to earlier transitions is taken as meant.
    void warnIfDead(const std::vector<int>& copies, const std::vector<Goal>& verdicts) {
        const auto isBlocked = [&](int t) { return verdicts[t].status == GoalStatus::Blocked; };
        const auto isDead = [&](int t) { return isBlocked(t) || verdicts[t].status == GoalStatus::Infeasible; };
        const bool all = std::ranges::all_of(copies, isDead);
        auto dead = std::ranges::find_if(copies, isBlocked);
        if (dead == copies.end()) {
            dead = std::ranges::find_if(
                copies, [&](int t) { return isDead(t) && (all || transitionsTriedBefore(*machine_, t).empty()); });
        }
        if (dead != copies.end()) {
            const Transition& transition = model_.transitions[*dead];
            add(DeepProblem::Kind::NeverFires, transition.id, transition.span,
                fmt::format("the transition '{}' {}: {}", all ? transition.declaredName() : transition.name,
                            isBlocked(*dead) ? "is blocked" : "can never fire", verdicts[*dead].reason),
                std::nullopt);
        }
    }

    /// "A, B or C"
    std::string anyOfStates(std::span<const int> states) const {
        constexpr std::size_t kMostNamed = 6;
        std::vector<std::string> names;
        for (const int state : states.first(std::min(states.size(), kMostNamed))) {
            names.push_back(printName(model_.states[state].name));
        }
        if (states.size() > kMostNamed) {
            names.push_back(fmt::format("{} more", states.size() - kMostNamed));
        }
        return names.size() == 1
                   ? names.front()
                   : fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
    }

    void warnOf(const DeadEnd& end) {
        std::vector<int> finals;
        for (int state = 0; state < std::ssize(model_.states); ++state) {
            if (endsTheMachine(model_.states[state])) {
                finals.push_back(state);
            }
        }
        const State& state = model_.states[end.states.front()];
        add(DeepProblem::Kind::DeadEnd, state.id, state.span,
            fmt::format("{} be reached from {}{}",
                        finals.size() == 1 ? "the final state " + anyOfStates(finals) + " cannot"
                                           : "no final state can",
                        anyOfStates(end.states),
                        end.forAnyValues ? "; the machine gets there" : " with the values that the machine has"),
            end.inputs);
    }

    void checkOverlaps(const std::vector<bool>& neverFires) {
        std::vector<GuardOverlap> overlaps = overlapsOf(*machine_);
        std::erase_if(overlaps, [&](const GuardOverlap& r) { return neverFires[r.first] || neverFires[r.second]; });
        if (overlaps.empty() || !job_.proceed()) {
            return;
        }
        const GoalSet goals(machine_, instrumentOverlaps(*machine_, overlaps));
        const InitialCoverage found = look(goals, kShareOfSuspicions);
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, found.tests);
        std::set<ElementId> told;
        for (int i = 0; i < std::ssize(hits) && !isFull(); ++i) {
            const auto [first, second] = overlaps[i];
            if (const std::optional<Hit> hit = hits[i]; hit && told.insert(model_.transitions[second].id).second) {
                const Transition& later = model_.transitions[second];
                add(DeepProblem::Kind::Overlap, later.id, later.span,
                    fmt::format("the guard of '{}' overlaps that of '{}', which is tried first; both hold", later.name,
                                model_.transitions[first].name),
                    goals.toReal(directInputs(found, i, *hit)));
            }
        }
    }

    void checkHazards() {
        if (!job_.proceed()) {
            return;
        }
        HazardDetector detector = hazardDetectorOf(model_);
        InstrumentedModel hazards{std::move(detector.model)};
        for (const ReachTarget reachTarget : detector.reachTargets) {
            hazards.goals.push_back({.reachTargets = {reachTarget}});
        }
        if (hazards.goals.empty() || !job_.proceed()) {
            return;
        }
        const GoalSet goals(machine_, std::move(hazards));
        const InitialCoverage found = look(goals, kShareOfSuspicions);
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, found.tests);
        for (int i = 0; i < std::ssize(hits) && job_.proceed(); ++i) {
            if (const std::optional<Hit> hit = hits[i]) {
                logFaults(goals, std::array{directInputs(found, i, *hit)}, faults_);
            }
        }
    }

    /// A tour passes much else on its way to a goal, so this looks for a way to that goal alone.
    Inputs directInputs(const InitialCoverage& found, int goal, Hit hit) {
        if (hit.inputs > 1 && directWork_ > 0) {
            std::vector<bool> wanted(found.infeasible.size());
            wanted[goal] = true;
            Tour tour(found.tourContext, wanted, {}, job_.stopToken());
            const bool shorter = tour.advance(budgets::kMovesToProblem) && tour.steps() < hit.inputs;
            directWork_ -= tour.work() + std::ssize(model_.transitions);
            if (shorter && instrumentedCoverageOf(*found.tourContext.goals, tour.tests())[goal]) {
                return tour.tests().back();
            }
        }
        return inputsUpTo(hit, found.tests);
    }

    std::string occasion(std::span<const Stimulus> inputs) const {
        constexpr std::size_t kShown = 12;
        if (inputs.size() <= kShown) {
            return inputs.empty() ? ", before any input"
                                  : " on the last of these inputs: " + printStimuli(*machine_, inputs);
        }
        return fmt::format(" on the last of {} inputs: ... {}", inputs.size(),
                           printStimuli(*machine_, inputs.last(kShown)));
    }

    bool isFull() const { return result_.problems.size() >= limits::kProblems; }

    void add(DeepProblem::Kind kind, ElementId element, Span span, std::string message, std::optional<Inputs> inputs) {
        if (kind == DeepProblem::Kind::Fault || !isFull()) {
            message += inputs ? occasion(*inputs) : "";
            result_.problems.push_back(
                {kind,
                 {Severity::Warning, span, std::move(message), syntax_.positionOf(span.begin), element},
                 std::move(inputs)});
        }
    }

    const MachineRef& machine_;
    const Model& model_;
    const SyntaxTree& syntax_;
    Job& job_;
    FaultLog faults_;
    std::int64_t directWork_ = budgets::kMovesOfDeepCheck;
    DeepCheck result_;
};

} // namespace

DeepCheck checkDeeply(const MachineRef& machine, const SyntaxTree& syntax, int threads, const std::stop_token& stop,
                      Effort effort) {
    DeepCheck result;
    const auto pass = [&](Job& self) {
        DeepCheck next = DeepChecker(machine, syntax, self).run();
        next.effort = self.effort();
        // A later pass that is stopped may have missed problems that an earlier one has found.
        if (self.effort() == effort.factor || self.proceed()) {
            result = std::move(next);
        }
        return result.unknowns() == 0;
    };
    Job job(threads, std::nullopt, [&](Job& self) { self.repeatUntilDecided([&] { return pass(self); }); }, effort);
    const std::stop_callback relay(stop, [&job] { job.stop(); });
    job.wait();
    result.failure = job.status().failure;
    result.cutShort = stop.stop_requested() || !result.failure.empty();
    return result;
}

} // namespace pathfront::inline generate
