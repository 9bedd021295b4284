#include "core/cover/audit.h"

#include "core/cover/coverage.h"
#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront {
namespace {

Audit auditOf(const GoalSet& goals, std::span<const Replay> tests) {
    Audit result{.addsNothing = std::vector<bool>(tests.size())};
    for (const CoverGoal& goal : goals.goals()) {
        result.goals.push_back({goal.name, goal.element});
    }
    GoalRunner started(goals);
    if (!started.start()) {
        return result;
    }
    std::vector<int> sound;
    std::vector<std::vector<int>> metBy(tests.size());
    std::vector<int> bearers(result.goals.size());
    for (int test = 0; test < std::ssize(tests); ++test) {
        if (tests[test].status == Replay::Status::Broken) {
            continue;
        }
        sound.push_back(test);
        const Inputs inputs = translate(*goals.real(), *goals.machine(), tests[test].inputs);
        GoalRunner runner = started;
        auto next = inputs.begin();
        do {
            for (const int goal : runner.met()) {
                if (std::vector<int>& known = result.goals[goal].tests; known.empty() || known.back() != test) {
                    known.push_back(test);
                    metBy[test].push_back(goal);
                    result.covered += bearers[goal]++ == 0 ? 1 : 0;
                }
            }
        } while (next != inputs.end() && runner.send(*next++));
    }
    std::ranges::sort(sound, std::greater(), [&](int test) { return std::pair(tests[test].inputs.size(), test); });
    for (const int test : sound) {
        if (std::ranges::all_of(metBy[test], [&](int goal) { return bearers[goal] > 1; })) {
            result.addsNothing[test] = true;
            std::ranges::for_each(metBy[test], [&](int goal) { --bearers[goal]; });
        }
    }
    return result;
}

} // namespace

Audit audit(const MachineRef& machine, Criterion criterion, std::span<const Replay> tests) {
    try {
        return auditOf(GoalSet(machine, criterion), tests);
    } catch (const InputError& error) {
        return {.addsNothing = std::vector<bool>(tests.size()), .failure = error.what()};
    }
}

} // namespace pathfront
