#include "ui/panels/run/run_session.h"

#include "core/generate/outcome.h"

namespace pathfront::inline panels {

RunSession::RunSession(const Document& document) : document_(document) {
    connect(&run_, &Task::failed, this, &RunSession::finish);
    document.listen(Document::Replaced, this, [this] {
        stop();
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
    setResults(std::move(waiting));
}

void RunSession::setResults(std::vector<TestResult> results) {
    Q_EMIT aboutToReset();
    results_ = std::move(results);
    faults_.clear();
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
    Q_EMIT changed();
}

} // namespace pathfront::inline panels
