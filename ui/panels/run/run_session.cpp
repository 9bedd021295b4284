#include "ui/panels/run/run_session.h"

#include "core/generate/outcome.h"

namespace pathfront::inline panels {

RunSession::RunSession(const Document& document) : document_(document) {
    poll_.setInterval(50);
    connect(&poll_, &QTimer::timeout, this, &RunSession::collect);
    connect(&document, &Document::replaced, this, [this] {
        stop();
        setResults({});
    });
}

void RunSession::start(TestSuite suite, RunOptions options) {
    std::vector<TestResult> waiting;
    waiting.reserve(suite.tests.size());
    for (const TestCase& test : suite.tests) {
        waiting.push_back({.id = test.id, .name = test.name});
    }
    machine_ = document_.machine();
    foundFaults_.clear();
    job_.emplace(1, std::nullopt,
                 [this, machine = machine_, suite = std::move(suite), options = std::move(options)](Job& job) {
                     std::vector<FaultRecord> faults = remainingFaults(machine, suite);
                     {
                         const std::scoped_lock lock(mutex_);
                         foundFaults_ = std::move(faults);
                     }
                     runTests(machine, suite.tests, options, job.stopToken(),
                              [this](std::size_t index, const TestResult& result) {
                                  const std::scoped_lock lock(mutex_);
                                  news_.emplace_back(index, result);
                              });
                 });
    poll_.start();
    setResults(std::move(waiting));
}

void RunSession::stop() {
    if (job_) {
        job_->stop();
    }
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

void RunSession::collect() {
    const Job::Status status = job_->status();
    std::unique_lock lock(mutex_);
    auto news = std::exchange(news_, {});
    faults_ = foundFaults_;
    lock.unlock();
    for (auto& [index, result] : news) {
        if (index < results_.size()) { // there are none once another model is open
            results_[index] = std::move(result);
            judged_ = std::max(judged_, index + 1);
            Q_EMIT resultChanged(static_cast<int>(index));
        }
    }
    if (status.finished) {
        poll_.stop();
        job_.reset();
        trouble_ = QString::fromStdString(status.failure);
    }
    if (status.finished || !news.empty()) {
        Q_EMIT changed();
    }
}

} // namespace pathfront::inline panels
