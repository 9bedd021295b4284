#include "core/generate/suites/machine_pair.h"

#include "core/generate/suites/coverage.h"

#include <algorithm>
#include <set>

namespace pathfront::inline generate {

MachinePair::Response MachinePair::part(const Configuration& before, const Stimulus& stimulus,
                                        CoverGoal::Moment moment) {
    moveTo({before, before});
    const int wait = right_.executor.machine().model().wait.value();
    if (moment == CoverGoal::Moment::BeforeDeadline) {
        return compare(stimulus, std::array{stimulus, Stimulus{wait, {{1}}}});
    }
    return compare(stimulus, std::array{Stimulus{wait, {{stimulus.arguments.cells.at(0) - 1}}}});
}

MachinePair::Response MachinePair::miss(const Configuration& before, const Stimulus& stimulus) {
    moveTo({before, before});
    return compare(stimulus, {});
}

bool MachinePair::areToldApart(Response last, std::span<const Stimulus> inputs) {
    constexpr std::size_t kLongestSuffix = 31;
    for (std::size_t next = 0; last.sound && !last.differs && next < std::min(inputs.size(), kLongestSuffix); ++next) {
        last = send(inputs[next]);
    }
    return last.differs;
}

MachinePair::Response MachinePair::send(const Stimulus& stimulus) {
    return compare(stimulus, std::span(&stimulus, 1));
}

MachinePair::Response MachinePair::compare(const Stimulus& stimulus, std::span<const Stimulus> instead) {
    const std::optional<Step> expected = right_.send(stimulus);
    if (!expected) {
        return {};
    }
    std::vector<Output> actual;
    const bool alsoSound = std::ranges::all_of(instead, [&](const Stimulus& each) {
        const std::optional<Step> step = wrong_.send(each);
        if (step) {
            actual.insert(actual.end(), step->outputs.begin(), step->outputs.end());
        }
        return step.has_value();
    });
    const bool waits = stimulus.input == right_.executor.machine().model().wait;
    return {alsoSound, expected->fired.empty() && !waits, alsoSound && actual != expected->outputs};
}

MachinePair::Configurations MachinePair::place() const {
    Configurations place;
    right_.executor.save(place.right);
    wrong_.executor.save(place.wrong);
    return place;
}

void MachinePair::moveTo(const Configurations& place) {
    right_.executor.load(place.right);
    wrong_.executor.load(place.wrong);
}

std::vector<int> deadlinesShownBy(const GoalSet& goals, const Inputs& test) {

    const std::optional<int> wait = goals.machine()->model().wait;
    if (!wait) {
        return {};
    }
    GoalRunner runner(goals);
    MachinePair machines(goals.machine());
    std::set<int> shown;
    Configuration before;
    bool sound = runner.start();
    for (std::size_t at = 0; sound && at < test.size(); ++at) {
        runner.executor().save(before);
        sound = runner.send(test[at]);
        for (const int goal : runner.met()) {
            const CoverGoal::Moment moment = goals.goals()[goal].moment;
            if (moment == CoverGoal::Moment::Other || shown.contains(goal)) {
                continue;
            }
            if (machines.areToldApart(machines.part(before, test[at], moment), std::span(test).subspan(at + 1))) {
                shown.insert(goal);
            }
        }
    }
    return {shown.begin(), shown.end()};
}

} // namespace pathfront::inline generate
