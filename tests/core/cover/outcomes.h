#pragma once

#include "core/cover/suite_search.h"
#include "core/engine/stimuli.h"

#include <QStringList>

namespace pathfront::testing {

inline SuiteResult suiteFor(const MachineRef& machine, SuiteOptions options = {}) {
    return SuiteSearch(machine, std::move(options)).wait();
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
