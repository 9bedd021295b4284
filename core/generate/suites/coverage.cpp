#include "core/generate/suites/coverage.h"

#include <algorithm>

namespace pathfront::inline generate {

bool GoalRunner::start() {
    if (!noteStep(executor_.start(&watcher_))) {
        return false;
    }
    for (int goal = 0; goal < std::ssize(goals_->goals()); ++goal) {
        if (goals_->goals()[goal].givenAtStart && !std::ranges::binary_search(met_, goal)) {
            met_.insert(std::ranges::lower_bound(met_, goal), goal);
        }
    }
    return true;
}

bool GoalRunner::send(const Stimulus& stimulus) {
    return noteStep(executor_.send(stimulus.input, stimulus.arguments, &watcher_));
}

void GoalRunner::mayIgnore(int goal) {
    const Machine& machine = executor_.machine();
    for (const ReachTarget reachTarget : goals_->goals()[goal].reachTargets) {
        if (reachTarget.kind == ReachTarget::Kind::Watch && goals_->servesOneGoal(reachTarget.index) &&
            machine.watchesAt(machine.model().watches[reachTarget.index].state).size() > kManyWatches) {
            watcher_.ignore(reachTarget.index);
        }
    }
}

bool GoalRunner::noteStep(bool done) {
    met_.clear();
    if (done) {
        goals_->collect(executor_.fired(), watcher_.held, met_);
    }
    watcher_.held.clear();
    return done;
}

void logFaults(const GoalSet& goals, std::span<const Inputs> suspects, FaultLog& log) {
    for (const Inputs& suspect : suspects) {
        log.note(faultOf(goals.real(), goals.toReal(suspect)));
    }
}

std::vector<std::optional<Hit>> coverageOf(const GoalSet& goals, std::span<const Inputs> tests) {
    std::vector<Inputs> translated(tests.size());
    std::ranges::transform(tests, translated.begin(), std::bind_front(&GoalSet::toCopy, &goals));
    return instrumentedCoverageOf(goals, translated);
}

std::vector<std::optional<Hit>> instrumentedCoverageOf(const GoalSet& goals, std::span<const Inputs> tests) {
    std::vector<std::optional<Hit>> hits(goals.goals().size());
    GoalRunner started(goals);
    if (!started.start()) {
        return hits;
    }
    for (int test = 0; test < std::ssize(tests); ++test) {
        const Inputs& inputs = tests[test];
        GoalRunner runner = started;
        int taken = 0;
        do {
            for (const int goal : runner.met()) {
                hits[goal] = hits[goal].value_or(Hit{test, taken});
                runner.mayIgnore(goal);
            }
        } while (taken < std::ssize(inputs) && runner.send(inputs[taken++]));
    }
    return hits;
}

} // namespace pathfront::inline generate
