#include "core/generate/suites/test_tags.h"

#include "core/engine/stimuli.h"
#include "core/generate/suites/coverage.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

template <typename Tagged>
bool anyTagged(const std::vector<Tagged>& elements) {
    return std::ranges::any_of(elements, [](const Tagged& element) { return !element.tags.empty(); });
}

} // namespace

bool hasTags(const Model& model) {
    return anyTagged(model.states) || anyTagged(model.transitions) || anyTagged(model.goals);
}

void tagTests(const MachineRef& machine, std::span<TestCase> tests) {
    const Model& model = machine->model().written();

    std::ranges::for_each(tests, [](TestCase& test) { test.tags.clear(); });
    const auto add = [&](Criterion criterion, const auto& tagsOf) {
        const GoalSet goals(machine, criterion);
        for (TestCase& test : tests) {
            const Inputs inputs = stimuliOf(*machine, test.trace);
            const std::vector<std::optional<Hit>> hits = coverageOf(goals, {&inputs, 1});
            for (std::size_t goal = 0; goal < hits.size(); ++goal) {
                for (const std::string& tag : hits[goal] ? tagsOf(goals.goals()[goal]) : std::vector<std::string>()) {
                    test.tags.insert(test.tags.end(), std::ranges::count(test.tags, tag) == 0 ? 1 : 0, tag);
                }
            }
        }
    };
    if (anyTagged(model.states) || anyTagged(model.transitions)) {
        add(Criterion::Requirements, [](const CoverGoal& goal) { return std::vector{goal.name}; });
    }
    if (anyTagged(model.goals)) {
        add(Criterion::Goals,
            [&](const CoverGoal& goal) { return std::ranges::find(model.goals, goal.element, &OwnGoal::id)->tags; });
    }
}

} // namespace pathfront::inline generate
