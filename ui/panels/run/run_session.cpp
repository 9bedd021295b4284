#include "ui/panels/run/run_session.h"

#include "core/generate/outcome.h"

namespace pathfront::inline panels {

RunSession::RunSession(const Document& document) : document_(document) {
    connect(&run_, &Task::failed, this, &RunSession::finish);
    timeLimit_.setSingleShot(true);
    connect(&timeLimit_, &QTimer::timeout, this, &RunSession::stop);
    document.listen(Document::Replaced, this, [this] {
        stop();
        exploration_.reset();
        setResults({});
    });
}

void RunSession::start(TestSuite suite, RunOptions options) {
    Q_ASSERT(document_.machine() && !isRunning());
    std::vector<TestResult> waiting;
    waiting.reserve(suite.tests.size());
    for (const TestCase& test : suite.tests) {
        waiting.push_back({.id = test.id, .name = test.name});
    }
    machine_ = document_.machine();
    auto work = [machine = machine_, suite = std::move(suite),
                 options = std::move(options)](const Reporter<News>& reporter) {
        try {
            reporter.report({.faults = remainingFaults(machine, suite)});
            runTests(machine, suite.tests, options, reporter, [&](std::size_t index, const TestResult& result) {
                reporter.amend([&](News& news) { news.results.emplace_back(index, result); });
            });
            return QString();
        } catch (const std::exception&) {
            return failureMessage();
        }
    };
    run_.start<News>(std::move(work), std::bind_front(&RunSession::collect, this),
                     std::bind_front(&RunSession::finish, this));
    exploration_.reset();
    setResults(std::move(waiting));
}

void RunSession::explore(ExploreOptions options, std::optional<int> seconds) {
    Q_ASSERT(document_.machine() && !isRunning());
    machine_ = document_.machine();
    exploration_ = {.seed = options.seed};
    if (seconds) {
        options.longestSleep = longestSleepIn(*seconds);
        timeLimit_.start(std::chrono::seconds(*seconds));
    }
    auto work = [machine = machine_, options = std::move(options)](const Reporter<Exploration>& reporter) {
        try {
            reporter.report(
                exploreSystem(machine, options, reporter, [&](const Exploration& now) { reporter.report(now); }));
            return QString();
        } catch (const std::exception&) {
            return failureMessage();
        }
    };
    run_.start<Exploration>(std::move(work), std::bind_front(&RunSession::follow, this),
                            std::bind_front(&RunSession::finish, this));
    setResults({});
}

void RunSession::follow(Exploration exploration) {
    if (!exploration_) { // another model is open
        return;
    }
    const bool hasOtherResults =
        !std::ranges::equal(results_, exploration.results, {}, &TestResult::id, &TestResult::id);
    if (hasOtherResults) {
        Q_EMIT aboutToReset();
    }
    results_ = exploration.results;
    causes_ = exploration.causes;
    faults_ = exploration.faults;
    exploration_ = std::move(exploration);
    if (hasOtherResults) {
        Q_EMIT reset();
    }
    Q_EMIT changed();
}

void RunSession::setResults(std::vector<TestResult> results) {
    Q_EMIT aboutToReset();
    results_ = std::move(results);
    faults_.clear();
    causes_.clear();
    judged_ = 0;
    trouble_.clear();
    Q_EMIT reset();
    Q_EMIT changed();
}

void RunSession::collect(News news) {
    if (news.faults) {
        faults_ = std::move(*news.faults);
    }
    for (auto& [index, result] : news.results) {
        if (index < results_.size()) { // there are none once another model is open
            results_[index] = std::move(result);
            judged_ = std::max(judged_, index + 1);
            Q_EMIT resultChanged(static_cast<int>(index));
        }
    }
    Q_EMIT changed();
}

void RunSession::finish(const QString& trouble) {
    trouble_ = trouble;
    timeLimit_.stop();
    if (!exploration_ && countOf(results_, TestResult::Verdict::Failed) > 0) {
        Q_EMIT aboutToReset();
        numberCauses(results_);
        causes_ = causesOf(results_);
        Q_EMIT reset();
    }
    Q_EMIT changed();
}

} // namespace pathfront::inline panels
