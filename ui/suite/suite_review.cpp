#include "ui/suite/suite_review.h"

#include "core/model/name_table.h"

namespace pathfront {

SuiteReview::SuiteReview(const Document& document, const Suite& suite) : document_(document), suite_(suite) {
    connect(&suite, &Suite::aboutToChange, this, &SuiteReview::forget);
    connect(&suite, &Suite::changed, this, &SuiteReview::restart);
    connect(&document, &Document::replaced, this, [this] { setbacks_.clear(); });
    for (const auto signal : {&Document::replaced, &Document::machineChanged}) {
        connect(&document, signal, this, &SuiteReview::restart);
    }
}

const Audit* SuiteReview::auditOf(Criterion criterion) const {
    const auto found = audits_.find(criterion);
    return found == audits_.end() ? nullptr : found->second.get();
}

void SuiteReview::noteRun(const TestResult& result) {
    using enum TestResult::Verdict;
    if (result.verdict == Passed) {
        setbacks_.erase(result.id);
    } else if (result.verdict != NotRun && result.verdict != Stale) {
        setbacks_[result.id] = {result.verdict, result.trace};
    }
    Q_EMIT runNoted();
}

std::optional<TestResult::Verdict> SuiteReview::setbackOf(int row) const {
    const TestCase& test = suite_.picks()[row].test;
    const auto found = setbacks_.find(test.id);
    const auto isSame = [](const Step& saved, const Step& run) {
        return saved.input == run.input && hasSameResult(saved, run);
    };
    if (found == setbacks_.end() || !std::ranges::equal(test.trace.steps, found->second.second.steps, isSame)) {
        return std::nullopt;
    }
    return found->second.first;
}

void SuiteReview::setCriterion(Criterion criterion) {
    criterion_ = criterion;
    if (negative_) {
        auditAfresh();
        return;
    }
    Q_EMIT audited();
    auditNext();
}

void SuiteReview::setNegative(bool negative) {
    negative_ = negative;
    auditAfresh();
}

void SuiteReview::auditAfresh() {
    if (replays_) { // or else the job is making them
        job_.cancel();
    }
    audits_.clear();
    Q_EMIT audited();
    auditNext();
}

void SuiteReview::setWatched(bool watched) {
    watched_ = watched;
    auditNext();
}

int SuiteReview::failing() const {
    const auto fails = [](const Replay& each) { return each.status != Replay::Status::Unchanged; };
    return replays_ ? static_cast<int>(std::ranges::count_if(*replays_, fails)) : 0;
}

void SuiteReview::forget() {
    job_.cancel();
    replays_.reset();
    addingNothing_.reset();
    audits_.clear();
}

// By another criterion, tests that have just been opened might seem to add nothing.
void SuiteReview::adoptCriterion() {
    for (const Suite::Pick& pick : suite_.picks()) {
        if (pick.test.target.empty()) {
            criterion_ = valueIn(kCriterionNames, pick.test.goal).value_or(criterion_);
        }
    }
}

void SuiteReview::restart() {
    // Few enough to replay between two keystrokes, which spares the list a flicker.
    constexpr std::size_t kMostStepsAtOnce = 500;
    forget();
    const bool hasNegativeTests = std::ranges::any_of(
        suite_.picks(), [](const Suite::Pick& pick) { return indexOf(pick.search.options, "negative").has_value(); });
    if (!std::exchange(hasNegativeTests_, hasNegativeTests) && hasNegativeTests) {
        negative_ = true;
    }
    if (!std::exchange(hasTests_, !suite_.picks().empty())) {
        adoptCriterion();
    }
    Q_EMIT audited();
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

void SuiteReview::adopt(std::shared_ptr<const std::vector<Replay>> replays) {
    replays_ = std::move(replays);
    Q_EMIT replayed();
    auditNext();
}

void SuiteReview::auditNext() {
    const auto missing =
        std::ranges::find_if(kCriterionNames, [this](const auto& each) { return !audits_.contains(each.first); });
    if (!watched_ || !replays_ || job_.isRunning()) {
        return;
    }
    if (missing == kCriterionNames.end()) {
        findTestsThatAddNothing();
        return;
    }
    const Criterion next = audits_.contains(criterion_) ? missing->first : criterion_;
    job_.start(
        [machine = document_.machine(), next, replays = replays_,
         negative = negative_ && next == criterion_](const std::stop_token& stop) {
            return std::make_shared<const Audit>(audit(machine, next, *replays, stop, negative));
        },
        [this, next](std::shared_ptr<const Audit> result) {
            audits_[next] = std::move(result);
            Q_EMIT audited();
            auditNext();
        });
}

void SuiteReview::findTestsThatAddNothing() {
    if (addingNothing_) {
        return;
    }
    std::vector<std::shared_ptr<const Audit>> audits;
    std::ranges::transform(audits_, std::back_inserter(audits), [](const auto& each) { return each.second; });
    job_.start([machine = document_.machine(), audits = std::move(audits), replays = replays_](
                   const std::stop_token&) { return pathfront::addingNothing(machine, audits, *replays); },
               [this](std::vector<bool> rows) {
                   addingNothing_ = std::move(rows);
                   Q_EMIT audited();
               });
}

} // namespace pathfront
