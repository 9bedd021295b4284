#pragma once

#include <QTest>

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

namespace pathfront::testing {

/// Checks a RapidCheck property from a fixed seed, and fails the running QtTest with the counterexample.
template <typename Property>
void checkProperty(int cases, Property property) {
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = cases;
    rc::detail::TestListenerAdapter silent;
    const auto result = rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata{}, parameters, silent);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    QVERIFY2(result.template is<rc::detail::SuccessResult>(), report.str().c_str());
}

} // namespace pathfront::testing
