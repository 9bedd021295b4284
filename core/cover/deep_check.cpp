#include "core/cover/deep_check.h"

#include "core/analysis/formulas.h"
#include "core/cover/coverage.h"
#include "core/cover/criteria.h"
#include "core/cover/fault_reports.h"
#include "core/cover/hazards.h"
#include "core/cover/overlaps.h"
#include "core/cover/survey.h"
#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace pathfront {
namespace {

class DeepChecker {
public:
    DeepChecker(const MachineRef& machine, const SyntaxTree& syntax, Job& job)
        : machine_(machine), model_(machine->model()), syntax_(syntax), job_(job) {}

    DeepCheck run() && {
        // A fault at the start is the one problem; that nothing else can happen follows from it.
        if (Executor executor(machine_); executor.start()) {
            checkOverlaps(checkTransitions());
            checkHazards();
        } else {
            faults_.note(executor.fault(), 0, [] { return Inputs(); });
        }
        result_.invariants = checkInvariants(machine_, faults_, job_);
        for (const FaultReport& report : distinctFaults(model_, faults_)) {
            add(DeepProblem::Kind::Fault, report.fault.transition, report.fault.span,
                "model fault: " + describe(report.fault, model_), report.stimuli);
        }
        std::ranges::stable_sort(result_.problems, {}, [](const DeepProblem& p) { return p.diagnostic.span.begin; });
        return std::move(result_);
    }

private:
    Survey look(const GoalSet& goals, int mostHardGoals, int mostDoubts) {
        Survey found = survey(goals,
                              {.wanted = std::vector(goals.goals().size(), true),
                               .mostHardGoals = mostHardGoals,
                               .mostDoubts = mostDoubts},
                              job_);
        logFaults(goals, found.faults, faults_);
        logFaults(goals, found.tests, faults_);
        return found;
    }

    /// Which of them never fire.
    std::vector<bool> checkTransitions() {
        const GoalSet goals(machine_, lowerTransitions(model_));
        const Survey found = look(goals, 1000, 16);
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, found.tests);
        std::map<ElementId, std::vector<int>> copies;
        for (int t = 0; t < std::ssize(hits); ++t) {
            copies[model_.transitions[t].id].push_back(t);
            result_.undecided += found.infeasible[t] || hits[t] ? 0 : 1;
        }
        for (const auto& [id, family] : copies) {
            warnIfDead(family, found);
        }
        return found.infeasible;
    }

    /// Once for all the copies of a declaration. That some of them give way to earlier transitions is taken as meant.
    void warnIfDead(const std::vector<int>& copies, const Survey& found) {
        const bool all = std::ranges::all_of(copies, [&](int t) { return found.infeasible[t]; });
        const auto dead = std::ranges::find_if(
            copies, [&](int t) { return found.infeasible[t] && (all || formulas::rivalsOf(*machine_, t).empty()); });
        if (dead != copies.end()) {
            const Transition& transition = model_.transitions[*dead];
            add(DeepProblem::Kind::NeverFires, *dead, transition.span,
                fmt::format("the transition '{}' can never fire: {}", all ? transition.declaredName() : transition.name,
                            found.reasons[*dead]),
                std::nullopt);
        }
    }

    void checkOverlaps(const std::vector<bool>& neverFires) {
        std::vector<Rivalry> rivalries = rivalriesOf(*machine_);
        std::erase_if(rivalries, [&](const Rivalry& r) { return neverFires[r.first] || neverFires[r.second]; });
        if (rivalries.empty() || !job_.proceed()) {
            return;
        }
        const GoalSet goals(machine_, lowerOverlaps(model_, rivalries));
        const Survey found = look(goals, 100, 4);
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, found.tests);
        std::set<ElementId> told;
        for (int i = 0; i < std::ssize(hits) && !isFull(); ++i) {
            const auto [first, second] = rivalries[i];
            if (const std::optional<Hit> hit = hits[i]; hit && told.insert(model_.transitions[second].id).second) {
                const Transition& later = model_.transitions[second];
                add(DeepProblem::Kind::Overlap, second, later.span,
                    fmt::format("the guard of '{}' overlaps that of '{}', which is tried first; both hold", later.name,
                                model_.transitions[first].name),
                    translate(*goals.machine(), *machine_, directInputs(found, i, *hit)));
            }
        }
    }

    void checkHazards() {
        Lowering hazards = lowerHazards(model_);
        if (hazards.goals.empty() || !job_.proceed()) {
            return;
        }
        const GoalSet goals(machine_, std::move(hazards));
        const Survey found = look(goals, 100, 4);
        const std::vector<std::optional<Hit>> hits = instrumentedCoverageOf(goals, found.tests);
        for (int i = 0; i < std::ssize(hits) && job_.proceed(); ++i) {
            if (const std::optional<Hit> hit = hits[i]) {
                logFaults(goals, std::array{directInputs(found, i, *hit)}, faults_);
            }
        }
    }

    /// A tour passes much else on its way to a goal, so this looks for a way to that goal alone.
    Inputs directInputs(const Survey& found, int goal, Hit hit) {
        constexpr std::int64_t kBudget = 20'000;
        const Inputs& test = found.tests[hit.test];
        if (hit.inputs > 1 && directWork_ > 0) {
            std::vector<bool> wanted(found.infeasible.size());
            wanted[goal] = true;
            Tour tour(found.terrain, wanted, {}, job_.stopToken());
            const bool shorter = tour.advance(kBudget) && tour.steps() < hit.inputs;
            directWork_ -= tour.work() + std::ssize(model_.transitions);
            if (shorter && instrumentedCoverageOf(*found.terrain.goals, tour.tests())[goal]) {
                return tour.tests().back();
            }
        }
        return {test.begin(), test.begin() + hit.inputs};
    }

    std::string occasion(std::span<const Stimulus> inputs) const {
        constexpr std::size_t kShown = 12;
        if (inputs.size() <= kShown) {
            return inputs.empty() ? " at the start"
                                  : " on the last of these inputs: " + printStimuli(*machine_, inputs);
        }
        return fmt::format(" on the last of {} inputs: ... {}", inputs.size(),
                           printStimuli(*machine_, inputs.last(kShown)));
    }

    bool isFull() const { return result_.problems.size() >= limits::kProblems; }

    void add(DeepProblem::Kind kind, int transition, Span span, std::string message, std::optional<Inputs> inputs) {
        if (!isFull()) {
            message += inputs ? occasion(*inputs) : "";
            result_.problems.push_back({kind,
                                        {Severity::Warning, span, std::move(message), syntax_.positionOf(span.begin),
                                         transition < 0 ? 0 : model_.transitions[transition].id},
                                        std::move(inputs)});
        }
    }

    const MachineRef& machine_;
    const Model& model_;
    const SyntaxTree& syntax_;
    Job& job_;
    FaultLog faults_;
    std::int64_t directWork_ = 2'000'000;
    DeepCheck result_;
};

} // namespace

DeepCheck checkDeeply(const MachineRef& machine, const SyntaxTree& syntax, int threads, const std::stop_token& stop) {
    DeepCheck result;
    Job job(threads, std::nullopt, [&](Job& self) { result = DeepChecker(machine, syntax, self).run(); });
    const std::stop_callback relay(stop, [&job] { job.stop(); });
    job.wait();
    result.failure = job.status().failure;
    result.cutShort = stop.stop_requested() || !result.failure.empty();
    return result;
}

} // namespace pathfront
