#pragma once

#include "core/generate/suites/suite_search.h"
#include "ui/panels/suite/suite_assessment.h"

namespace pathfront::inline panels {

/// Generates tests for a criterion into a suite, and remembers the verdicts until the machine changes. Proofs that the
/// suite has stored count while the model is the one that they were made on.
class CoverSession : public QObject {
    Q_OBJECT

public:
    CoverSession(const Document& document, Suite& suite);

    /// The document must have a machine.
    void start(SuiteOptions options);

    /// Keeps what was found so far.
    void stop() { job_.stop(); }

    bool isRunning() const { return job_.isRunning(); }

    const SuiteProgress& progress() const { return progress_; }

    /// Null unless a search has left this goal uncovered.
    const Goal* verdictOn(Criterion criterion, const std::string& goal) const;

    /// Whether it is proved that no output can show a mutant, although a state may.
    bool isUnseen(const std::string& mutant) const { return unseen_.contains(mutant); }

    bool hasVerdicts(Criterion criterion) const { return verdicts_.contains(criterion); }

    /// What to search with next, if the last search for a criterion left anything unknown or unfinished.
    std::optional<int> nextEffort(Criterion criterion) const {
        return nextEfforts_.contains(criterion) ? nextEfforts_.at(criterion) : std::nullopt;
    }

    /// Those that a search has witnessed, or that the suite has stored and the model still has.
    const std::vector<FaultRecord>& faults() const { return faults_; }

    // For the workspace, when the model has changed. The first sends no signal.
    void forget();
    void recall();

Q_SIGNALS:
    void progressed();
    /// It has started or ended, or the verdicts are gone.
    void changed();
    void finished(const QString& outcome);

private:
    void finish(const Machine& machine, const SuiteOptions& options, const SuiteResult& result);
    void noteMutants(const MutantTally& mutants, bool wereSought);
    bool recallProofs();
    void recallFaults();

    const Document& document_;
    Suite& suite_;
    SuiteProgress progress_;
    std::map<Criterion, std::map<std::string, Goal>> verdicts_;
    std::map<Criterion, std::optional<int>> nextEfforts_;
    std::set<std::string> unseen_;
    std::vector<FaultRecord> faults_;
    bool wasDropped_ = false;
    Task job_;
    Task recalling_;
};

} // namespace pathfront::inline panels
