#pragma once

#include "core/system/exploring/exploration.h"
#include "ui/document/document.h"

namespace pathfront::inline panels {

/// Runs tests against a real system or explores it, in the background, and holds the results until another model is
/// opened.
class RunSession : public QObject {
    Q_OBJECT

public:
    explicit RunSession(const Document& document);

    /// The document must have a machine, and no run may be under way.
    void start(TestSuite suite, RunOptions options);
    /// The same. Without `seconds`, it goes on until stop().
    void explore(ExploreOptions options, std::optional<int> seconds);

    void stop() { run_.stop(); }

    bool isRunning() const { return run_.isRunning(); }

    /// A failure is being shrunk, or every test has its verdict.
    bool isShrinking() const {
        return isRunning() && (exploration_ ? exploration_->isShrinking : judged_ == results_.size());
    }

    /// None if the results are a suite's.
    const std::optional<Exploration>& exploration() const { return exploration_; }

    /// Of a suite, they are known once its run has ended.
    const std::vector<Cause>& causes() const { return causes_; }

    const std::vector<TestResult>& results() const { return results_; }

    /// Those of the suite that its model still has.
    const std::vector<FaultRecord>& faults() const { return faults_; }

    /// The one that the results are of.
    const MachineRef& machine() const { return machine_; }

    /// Why the last run broke off, if it did.
    const QString& trouble() const { return trouble_; }

Q_SIGNALS:
    /// Other results take the place of the present ones, or they get their causes.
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
    void follow(Exploration exploration);
    void finish(const QString& trouble);

    const Document& document_;
    MachineRef machine_;
    std::vector<TestResult> results_;
    std::vector<FaultRecord> faults_;
    std::vector<Cause> causes_;
    std::optional<Exploration> exploration_;
    QTimer timeLimit_;
    std::size_t judged_ = 0;
    QString trouble_;
    Task run_{Task::Kind::Awaited}; ///< so that no adapter outlives the program
};

} // namespace pathfront::inline panels
