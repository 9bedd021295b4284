#pragma once

#include "core/system/logs/id_readings.h"
#include "core/system/logs/step_history.h"

namespace pathfront::inline system {

/// What one or more lines ask of the model.
struct LoggedStep {
    const Stimulus* stimulus; ///< null for the start
    std::span<const LogEntry::Id> ids;
    const AdapterReply& reply;
    std::optional<TimeWindow> window;
};

/// A case's last step, while later lines may add to its outputs.
struct OpenStep {
    LogEntry entry; ///< its first line, with the outputs so far and without its JSON
    std::optional<TimeWindow> window;
    bool lacksOutputs = false; ///< so it has not been taken yet
    JudgedCandidates before;
    std::vector<int> fired;
    StepHistory::Link way = StepHistory::kNone; ///< to the step before it
};

/// All that is kept of a case between its lines.
struct LogCase {
    JudgedCandidates candidates;
    std::uint64_t serial = 0;
    std::optional<std::int64_t> origin; ///< the stamp of its start
    std::int64_t lastStamp = 0;
    std::int64_t clock = 0; ///< ms since its start
    bool isCounted = false;
    bool isOpen = false;
    std::unique_ptr<OpenStep> open; ///< means nothing unless `isOpen`
    StepHistory::Link way = StepHistory::kNone;

    /// The line of a step that is wrong unless more of its outputs follow.
    std::optional<std::int64_t> unfinishedLine() const {
        return isOpen && open->lacksOutputs ? std::optional(open->entry.line) : std::nullopt;
    }
};

/// Judges the lines of any case, and counts them in a result. It notes a failure there, unless that has an earlier one.
class CaseJudge {
public:
    enum class Verdict { GoesOn, Failed, Inconclusive };

    CaseJudge(const MachineRef& machine, std::int64_t tolerance, LogResult& result);

    void restart(LogCase& logCase);

    /// Throws InputError for a stamp that goes back.
    Verdict take(LogCase& logCase, const LogEntry& entry);

    /// No more lines will come for it.
    Verdict finish(LogCase& logCase);

    /// Why the last verdict was Inconclusive.
    const std::string& reason() const { return reason_; }

    /// Whether the last line has led the case to where no transition leaves.
    bool hasEnded(const LogCase& logCase) const;

private:
    using StepVerdict = StepJudge::Verdict;

    std::optional<TimeWindow> windowOf(LogCase& logCase, const LogEntry& entry) const;
    LoggedStep stepOf(const LogEntry& entry, const AdapterReply& reply, std::optional<TimeWindow> window);
    /// Adds to `fired` what an allowed step has.
    StepVerdict judge(JudgedCandidates& candidates, const LoggedStep& step, std::vector<int>& fired);
    void count(std::span<const int> fired, int times);
    std::ptrdiff_t timeoutsIn(std::span<const int> fired) const;
    void begin(LogCase& logCase);
    Verdict takeStep(LogCase& logCase, const LogEntry& entry, const AdapterReply& reply,
                     std::optional<TimeWindow> window);
    Verdict takeAfterPart(LogCase& logCase, const LogEntry& entry, std::optional<TimeWindow> window);
    Verdict takeEvent(LogCase& logCase, const LogEntry& entry, std::optional<TimeWindow> window, std::int64_t since);
    StepVerdict judgeWithOpenStep(OpenStep& open, const LogEntry& entry, bool isRepeated);
    Verdict continueOpenStep(LogCase& logCase, const LogEntry& entry, StepVerdict verdict, bool wasChecked);
    Verdict settle(LogCase& logCase, const LogEntry& entry, const LoggedStep& step, StepVerdict verdict);
    void record(LogCase& logCase, const LogEntry& entry, bool continues);
    // These are in case_failure.cpp.
    Verdict failAtOpenStep(const LogCase& logCase, std::int64_t line);
    Verdict fail(const LogCase& logCase, const LogEntry& entry, const JudgedCandidates& before, const LoggedStep& step,
                 StepHistory::Link way);
    void tellPassingOfTime(const JudgedCandidates& before, const LoggedStep& step, LogFailure& failure);
    std::string adviceOn(const LogCase& logCase, const JudgedCandidates& before, const LoggedStep& step);

    MachineRef machine_;
    const Model& model_;
    bool hasChoices_ = !model_.choices.empty();
    std::int64_t tolerance_;
    LogResult& result_;
    StepJudge steps_;
    IdReader ids_;
    SpentTokens spent_;
    StepHistory history_;
    JudgedCandidates started_;
    std::vector<int> firedAtStart_;
    bool startsWithOutputs_ = false;
    std::string troubleAtStart_;
    std::vector<bool> isLeft_; ///< for each state, whether a declared transition leaves it
    Stimulus wait_;
    const AdapterReply silence_;
    std::vector<int> fired_;            ///< by the line that is being judged
    std::ptrdiff_t firedInSilence_ = 0; ///< the first so many of those came before its step
    JudgedCandidates before_;           ///< that line, if its step may stay open
    JudgedCandidates trial_;            ///< after the open step and that line together
    std::vector<int> firedInTrial_;
    std::string reason_;
    std::uint64_t serials_ = 0;
};

} // namespace pathfront::inline system
