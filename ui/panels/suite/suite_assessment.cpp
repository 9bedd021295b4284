#include "ui/panels/suite/suite_assessment.h"

#include "core/generate/suites/margin.h"
#include "core/model/name_table.h"

namespace pathfront::inline panels {

SuiteAssessment::SuiteAssessment(const Document& document, const Suite& suite) : document_(document), suite_(suite) {
    connect(&suite, &Suite::aboutToChange, this, &SuiteAssessment::forget);
    connect(&suite, &Suite::changed, this, &SuiteAssessment::restart);
}

const CoverageReport* SuiteAssessment::coverageOf(Criterion criterion) const {
    const auto found = coverageReports_.find(criterion);
    return found == coverageReports_.end() ? nullptr : found->second.get();
}

void SuiteAssessment::noteRun(const TestResult& result) {
    using enum TestResult::Verdict;
    if (result.verdict == Passed) {
        failedRuns_.erase(result.id);
    } else if (result.verdict != NotRun && result.verdict != Stale) {
        failedRuns_[result.id] = {result.verdict, result.trace};
    }
    Q_EMIT runNoted();
}

std::optional<TestResult::Verdict> SuiteAssessment::failedRunOf(int row) const {
    const TestCase& test = suite_.picks()[row].test;
    const auto found = failedRuns_.find(test.id);
    const auto isSame = [](const Step& saved, const Step& run) {
        return saved.input == run.input && hasSameResult(saved, run);
    };
    if (found == failedRuns_.end() || !std::ranges::equal(test.trace.steps, found->second.second.steps, isSame)) {
        return std::nullopt;
    }
    return found->second.first;
}

void SuiteAssessment::setCriterion(Criterion criterion) {
    criterion_ = criterion;
    if (negative_) {
        reportCoverageAfresh();
        return;
    }
    Q_EMIT coverageReported();
    reportNextCoverage();
}

void SuiteAssessment::setNegative(bool negative) {
    negative_ = negative;
    reportCoverageAfresh();
}

void SuiteAssessment::setMargin(std::int64_t margin) {
    if (std::exchange(margin_, margin) != margin) {
        reportCoverageAfresh();
    }
}

void SuiteAssessment::reportCoverageAfresh() {
    if (replays_) { // or else the job is making them
        job_.cancel();
    }
    coverageReports_.clear();
    Q_EMIT coverageReported();
    reportNextCoverage();
}

void SuiteAssessment::setWatched(bool watched) {
    watched_ = watched;
    reportNextCoverage();
}

int SuiteAssessment::failing() const {
    const auto fails = [](const Replay& each) { return each.status != Replay::Status::Unchanged; };
    return replays_ ? static_cast<int>(std::ranges::count_if(*replays_, fails)) : 0;
}

void SuiteAssessment::forget() {
    job_.cancel();
    replays_.reset();
    redundantTests_.reset();
    coverageReports_.clear();
}

// By another criterion, tests that have just been opened might seem to add nothing.
void SuiteAssessment::adoptCriterion() {
    for (const Suite::Pick& pick : suite_.picks()) {
        if (pick.test.target.empty()) {
            criterion_ = valueIn(criterionNames(), pick.test.goal).value_or(criterion_);
        }
    }
}

void SuiteAssessment::restart() {
    // Few enough to replay between two keystrokes, which spares the list a flicker.
    constexpr std::size_t kMostStepsAtOnce = 500;
    forget();
    const bool hasNegativeTests = std::ranges::any_of(
        suite_.picks(), [](const Suite::Pick& pick) { return indexOf(pick.search.options, "negative").has_value(); });
    if (!std::exchange(hasNegativeTests_, hasNegativeTests) && hasNegativeTests) {
        negative_ = true;
    }
    std::int64_t marginOfTests = 0;
    for (const Suite::Pick& pick : suite_.picks()) {
        marginOfTests = std::max(marginOfTests, marginOf(pick.search));
    }
    if (std::exchange(marginOfTests_, marginOfTests) != marginOfTests && marginOfTests > 0) {
        margin_ = marginOfTests;
    }
    if (!std::exchange(hasTests_, !suite_.picks().empty())) {
        adoptCriterion();
    }
    Q_EMIT coverageReported();
    if (!document_.machine()) {
        Q_EMIT replayed();
        return;
    }
    const auto tests = std::make_shared<std::vector<TestCase>>();
    std::size_t steps = 0;
    for (const Suite::Pick& pick : suite_.picks()) {
        tests->push_back(pick.test);
        steps += pick.test.trace.steps.size() + 1;
    }
    const auto work = [machine = document_.machine(), tests](const std::stop_token& stop) {
        auto replays = std::make_shared<std::vector<Replay>>();
        for (std::size_t i = 0; i < tests->size() && !stop.stop_requested(); ++i) {
            replays->push_back(replay(machine, (*tests)[i]));
        }
        return replays;
    };
    if (steps <= kMostStepsAtOnce) {
        adopt(work({}));
    } else {
        Q_EMIT replayed();
        job_.start(work, [this](auto replays) { adopt(std::move(replays)); });
    }
}

void SuiteAssessment::adopt(std::shared_ptr<const std::vector<Replay>> replays) {
    replays_ = std::move(replays);
    Q_EMIT replayed();
    reportNextCoverage();
}

void SuiteAssessment::reportNextCoverage() {
    const auto missing = std::ranges::find_if(
        criterionNames(), [this](const auto& each) { return !coverageReports_.contains(each.first); });
    if (!watched_ || !replays_ || job_.isRunning()) {
        return;
    }
    if (missing == criterionNames().end()) {
        findRedundantTests();
        return;
    }
    const auto urgent = {promisedCriterion(), criterion_ == Criterion::Default ? Criterion::Goals : criterion_,
                         criterion_};
    const auto* first =
        std::ranges::find_if(urgent, [this](Criterion each) { return !coverageReports_.contains(each); });
    const Criterion next = first != urgent.end() ? *first : missing->first;
    job_.start(
        [machine = document_.machine(), next, replays = replays_,
         basis = next == Criterion::Complete ? suite_.findings().guaranteeBasis : GuaranteeBasis(), margin = margin_,
         negative = negative_ && next == promisedCriterion()](const std::stop_token& stop) {
            return std::make_shared<const CoverageReport>(
                coverageReport(machine, next, *replays, stop, negative, basis, margin));
        },
        [this, next](std::shared_ptr<const CoverageReport> result) {
            coverageReports_[next] = std::move(result);
            Q_EMIT coverageReported();
            reportNextCoverage();
        });
}

void SuiteAssessment::findRedundantTests() {
    if (redundantTests_) {
        return;
    }
    std::vector<std::shared_ptr<const CoverageReport>> coverageReports;
    std::ranges::transform(coverageReports_, std::back_inserter(coverageReports),
                           [](const auto& each) { return each.second; });
    job_.start([machine = document_.machine(), coverageReports = std::move(coverageReports),
                replays = replays_] { return pathfront::redundantTests(machine, coverageReports, *replays); },
               [this](std::vector<bool> rows) {
                   redundantTests_ = std::move(rows);
                   Q_EMIT coverageReported();
               });
}

} // namespace pathfront::inline panels
