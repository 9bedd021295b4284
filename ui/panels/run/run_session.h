#pragma once

#include "core/search/job.h"
#include "core/system/test_run.h"
#include "ui/document/document.h"

#include <QTimer>

namespace pathfront::inline panels {

/// Runs tests against a real system in the background, and holds the results until another model is opened.
class RunSession : public QObject {
    Q_OBJECT

public:
    explicit RunSession(const Document& document);

    /// The document must have a machine, and no run may be under way.
    void start(TestSuite suite, RunOptions options);
    void stop();

    bool isRunning() const { return job_.has_value(); }

    /// Every test has its verdict, and failures are being shrunk.
    bool isShrinking() const { return isRunning() && judged_ == results_.size(); }

    const std::vector<TestResult>& results() const { return results_; }

    /// Those of the suite that its model still has.
    const std::vector<FaultRecord>& faults() const { return faults_; }

    /// The one that the results are of.
    const MachineRef& machine() const { return machine_; }

    /// Why the last run broke off, if it did.
    const QString& trouble() const { return trouble_; }

Q_SIGNALS:
    void aboutToReset();
    void reset();
    void resultChanged(int index);
    /// After any of the above, and at the end.
    void changed();

private:
    void setResults(std::vector<TestResult> results);
    void collect();

    const Document& document_;
    MachineRef machine_;
    std::vector<TestResult> results_;
    std::vector<FaultRecord> faults_;
    std::size_t judged_ = 0;
    QString trouble_;
    QTimer poll_;
    std::mutex mutex_;
    std::vector<std::pair<std::size_t, TestResult>> news_;
    std::vector<FaultRecord> foundFaults_;
    std::optional<Job> job_; ///< last, so that closing the window waits for the adapter to be gone
};

} // namespace pathfront::inline panels
