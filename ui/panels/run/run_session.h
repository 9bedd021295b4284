#pragma once

#include "core/system/test_run.h"
#include "ui/document/document.h"

namespace pathfront::inline panels {

/// Runs tests against a real system in the background, and holds the results until another model is opened.
class RunSession : public QObject {
    Q_OBJECT

public:
    explicit RunSession(const Document& document);

    /// The document must have a machine, and no run may be under way.
    void start(TestSuite suite, RunOptions options);

    void stop() { run_.stop(); }

    bool isRunning() const { return run_.isRunning(); }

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
    struct News {
        std::optional<std::vector<FaultRecord>> faults;
        std::vector<std::pair<std::size_t, TestResult>> results;
    };

    void setResults(std::vector<TestResult> results);
    void collect(News news);
    void finish(const QString& trouble);

    const Document& document_;
    MachineRef machine_;
    std::vector<TestResult> results_;
    std::vector<FaultRecord> faults_;
    std::size_t judged_ = 0;
    QString trouble_;
    Task run_{Task::Kind::Awaited}; ///< so that no adapter outlives the program
};

} // namespace pathfront::inline panels
