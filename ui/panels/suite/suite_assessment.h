#pragma once

#include "core/generate/suites/coverage_report.h"
#include "core/system/results.h"
#include "ui/document/document.h"
#include "ui/document/task.h"
#include "ui/panels/suite/suite.h"

#include <map>

namespace pathfront::inline panels {

/// What a suite is worth on the model as it now is: how each test fares, and what they cover.
class SuiteAssessment : public QObject {
    Q_OBJECT

public:
    SuiteAssessment(const Document& document, const Suite& suite);

    /// By row of the suite. Null while they are being made, or while the model has errors.
    const std::shared_ptr<const std::vector<Replay>>& replays() const { return replays_; }

    /// Null until it is known.
    const CoverageReport* coverageOf(Criterion criterion) const;

    /// By row, whether a test adds nothing to any criterion. It is known once all the coverage reports are.
    const std::optional<std::vector<bool>>& redundantTests() const { return redundantTests_; }

    /// Takes note of what a run on the real system found. It stands until the test is run again, or its steps change.
    void noteRun(const TestResult& result);
    /// "failed" or "inconclusive" if that is what stands for a row.
    std::optional<TestResult::Verdict> failedRunOf(int row) const;

    Criterion criterion() const { return criterion_; }

    /// The one whose goals decide whether a search has succeeded: that of transitions for the default suite.
    Criterion promisedCriterion() const {
        return criterion_ == Criterion::Default ? Criterion::Transitions : criterion_;
    }

    /// Its coverage is reported first.
    void setCriterion(Criterion criterion);

    /// Whether the chosen criterion's goals include the inputs that must be ignored. Tests made so switch it on.
    bool isNegative() const { return negative_; }

    void setNegative(bool negative);

    /// The ms that tests keep from each deadline. Tests made with one set it.
    std::int64_t margin() const { return margin_; }

    void setMargin(std::int64_t margin);

    /// Coverage is reported only while someone looks at it.
    void setWatched(bool watched);

    /// How many tests are changed or broken.
    int failing() const;

    // For the workspace, when the model has changed. Only the last sends signals.
    void forgetRuns() { failedRuns_.clear(); }

    void forget();
    void restart();

Q_SIGNALS:
    void replayed();
    /// The coverage reports or the criterion have changed.
    void coverageReported();
    void runNoted();

private:
    void adoptCriterion();

    void adopt(std::shared_ptr<const std::vector<Replay>> replays);
    void reportCoverageAfresh();
    void reportNextCoverage();
    void findRedundantTests();

    const Document& document_;
    const Suite& suite_;
    Criterion criterion_ = Criterion::Default;
    bool watched_ = false;
    bool negative_ = false;
    bool hasTests_ = false;
    bool hasNegativeTests_ = false;
    std::int64_t margin_ = 0;
    std::int64_t marginOfTests_ = 0;
    std::shared_ptr<const std::vector<Replay>> replays_;
    std::map<Criterion, std::shared_ptr<const CoverageReport>> coverageReports_;
    std::optional<std::vector<bool>> redundantTests_;
    std::map<std::string, std::pair<TestResult::Verdict, Trace>> failedRuns_; ///< by id, with the steps that were run
    Task job_;
};

} // namespace pathfront::inline panels
