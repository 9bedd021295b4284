#pragma once

#include "core/system/oracle.h"
#include "core/system/single_way.h"

#include <memory>

namespace pathfront::inline system {

/// The ways that the system took in one step, and before that.
struct ChosenWays {
    std::size_t step = 0;
    std::map<int, int> ways;
    std::shared_ptr<const ChosenWays> earlier;

    ~ChosenWays();
};

/// One account of what has been seen.
struct JudgedCandidate {
    TimedConfiguration timed;
    Oracle oracle;
    std::shared_ptr<const ChosenWays> chosen;
};

/// All that is known of a system under test. It is never empty.
using JudgedCandidates = std::vector<JudgedCandidate>;

/// Adds one, unless it is there but for its zone; then it is false. Joining zones may admit moments that neither had,
/// which can only spare a system.
bool addCandidate(JudgedCandidates& candidates, JudgedCandidate candidate);

/// However their unordered groups are numbered.
bool areTheSameCalls(const std::vector<Output>& a, const std::vector<Output>& b);

/// Takes any candidates one step on, so that many cases can share its executors. A step is begin(), then foresee()
/// for each candidate, and then advance(). See judge.h.
class StepJudge {
public:
    enum class Verdict { Allowed, LacksOutputs, Wrong, OutOfScope };

    explicit StepJudge(const MachineRef& machine);

    /// Before the start.
    JudgedCandidates initial() const;

    /// See BranchingExecutor::send() for `mostOutputs`.
    void begin(std::optional<TimeWindow> window, std::size_t mostOutputs, StepDetail detail);

    /// The start if there is no stimulus. `sightings` are the values that it gives to tokens which had none.
    void foresee(const JudgedCandidates& candidates, std::size_t index, const Stimulus* stimulus,
                 std::span<const TokenSighting> sightings = {});

    /// Whether the step is OutOfScope whatever the reply.
    bool isOpenInSilence() const { return isOpenInSilence_; }

    bool foreseesOnly(const std::vector<Output>& outputs) const;

    /// Why the step is OutOfScope, if it is.
    const std::string& trouble() const { return trouble_; }

    const Fault& fault() const { return fault_; }

    /// The candidates change only if it is Allowed. With `spent`, they forget the tokens that no variable holds. With
    /// a step's `number`, they note the choices that it took.
    Verdict advance(JudgedCandidates& candidates, const AdapterReply& reply, SpentTokens* spent = nullptr,
                    std::optional<std::size_t> number = {});

    /// Whether a way of an `either` has more outputs than the reply, and begins as the reply does.
    bool mayGoOn(const JudgedCandidates& candidates, const AdapterReply& reply);

    /// After a reply that was not allowed, which must still be there.
    RunFailure failure(const JudgedCandidates& candidates, const AdapterReply& reply) const;

    /// The replies that were foreseen, in words.
    std::string expectation(const JudgedCandidates& candidates, bool withState) const;

    /// What an allowed step fired in every candidate that is left, and another in its first way. Hidden ones too.
    std::span<const int> fired() const;

    /// Moves out each way of an allowed step. The first led to the first candidate.
    void takeSteps(std::vector<Step>& steps);

private:
    struct Prospect {
        std::size_t from = 0;
        StepWay way;
        TokenNews news;
        std::vector<std::int64_t> held;
    };

    Prospect& spareProspect();
    void addProspect(std::size_t from, std::span<const TokenSighting> sightings);
    void noteTokens(const JudgedCandidate& before, Prospect& prospect) const;
    void moveOn(JudgedCandidate& candidate, Prospect& prospect, std::optional<std::size_t> number);

    MachineRef machine_;
    SingleWayExecutor single_;
    BranchingExecutor branching_;
    std::vector<int> tokenCells_;
    std::optional<TimeWindow> window_;
    std::size_t mostOutputs_ = 0;
    StepDetail detail_ = StepDetail::All;
    std::vector<Prospect> prospects_; ///< only the first `foreseen_` count; the others keep their memory
    std::size_t foreseen_ = 0;
    std::vector<std::size_t> matched_;
    bool hasOnlyOtherState_ = false;
    std::vector<std::vector<Output>> openEnds_;
    bool isOpenInSilence_ = false;
    std::string trouble_;
    Fault fault_;
};

} // namespace pathfront::inline system
