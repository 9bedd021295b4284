#pragma once

#include "core/engine/stimuli.h"
#include "core/generate/suites/coverage_report.h"
#include "core/generate/suites/suite_search.h"

#include <QStringList>

namespace pathfront::testing {

inline SuiteResult suiteFor(const MachineRef& machine, SuiteOptions options = {}) {
    return SuiteSearch(machine, std::move(options)).wait();
}

/// By test, whether it adds nothing to the transitions or to the inputs that must be ignored.
inline std::vector<bool> spareForTransitions(const MachineRef& machine, std::span<const Replay> tests) {
    const auto transitions =
        std::make_shared<const CoverageReport>(coverageReport(machine, Criterion::Transitions, tests));
    return redundantTests(machine, {&transitions, 1}, tests);
}

inline int inputsOf(const SuiteResult& result) {
    int sum = 0;
    for (const TestCase& test : result.tests) {
        sum += static_cast<int>(test.trace.steps.size());
    }
    return sum;
}

inline QStringList goalsThatAre(GoalStatus status, const SuiteResult& result) {
    QStringList names;
    for (const Goal& goal : result.verdicts) {
        if (goal.status == status) {
            names << QString::fromStdString(goal.name);
        }
    }
    return names;
}

} // namespace pathfront::testing
