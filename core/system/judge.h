#pragma once

#include "core/system/step_judge.h"

// The judge follows a system whose model allows more than one right answer. It keeps every configuration that agrees
// with all that has been seen, and a reply is wrong when none is left, as in ioco (Tretmans, 1996). Moments that are
// not known exactly are kept as zones. A step costs one execution for each way that each configuration can go, so a
// model without choices costs one.

namespace pathfront::inline system {

struct Judgement {
    enum class Kind {
        Allowed,
        Wrong,      ///< no configuration gives that reply
        OutOfScope, ///< the input may not have been allowed, or the model may have faulted; nothing can be said
    };

    Kind kind = Kind::Allowed;
    RunFailure failure;        ///< if it is Wrong; `expected` lists what was allowed
    std::string reason;        ///< if it is OutOfScope
    Fault fault;               ///< if that is the reason
    bool lacksOutputs = false; ///< more outputs might make it right, or right in another way
};

/// Copies are cheap and share their executors, so they belong to one thread.
class Judge {
public:
    /// Without `keepsChoices`, plan() knows none, and memory does not grow with them.
    explicit Judge(MachineRef machine, bool keepsChoices = true);

    /// Begins a test. With no reply, whatever the model does at its start is taken as seen.
    Judgement start(const AdapterReply* reply, std::optional<TimeWindow> window = {});

    /// Why an input may not be allowed, or may fault, in a configuration that the system can be in without having said
    /// so. Empty if it may be sent.
    std::string objectionTo(const Stimulus& stimulus, std::optional<TimeWindow> window = {});

    /// Whether an input in a window can get no reply but this one.
    bool mustGive(const Stimulus& stimulus, TimeWindow window, const std::vector<Output>& outputs);

    /// The protocol's line, with the system's own values for tokens.
    std::string requestFor(const Stimulus& stimulus);

    /// For a step whose input the model no longer has; see former_inputs.h.
    std::optional<Stimulus> adoptFormerInput(const Step& step);

    /// The stimulus's planned choices do not count. With a window, time first passes up to a moment in it, and the
    /// length of a wait does not count either. Unless the step is Allowed, the configurations stay as they were.
    /// If the reply `mayBePartial`, it is Wrong and lacksOutputs as long as a way of an `either` has more.
    Judgement judge(const Stimulus& stimulus, const AdapterReply& reply, std::optional<TimeWindow> window = {},
                    bool mayBePartial = false);

    /// What is judged next belongs to the last step, as the rest of a wait does.
    void reopenStep();

    /// The replies that an input may get, in words. Without one, those of the start.
    std::string expectationOf(const Stimulus* stimulus, std::optional<TimeWindow> window = {});

    /// One configuration that the system may be in, and the step that led there, without its input.
    Configuration configuration() const { return candidates_.front().timed.example(); }

    const Step& lastStep() const { return lastSteps_.front(); }

    /// The transitions that the last step fired in every configuration that is left, hidden ones too.
    std::span<const int> fired() const { return fired_; }

    /// Whether the last step may have fired what this one does, and given its outputs.
    bool mayHaveTaken(const Step& step) const;

    /// Gives the test's stimuli the choices that lead to configuration().
    std::vector<Stimulus> plan(std::vector<Stimulus> stimuli) const;
    /// The same for the last of them alone.
    Stimulus planLast(Stimulus stimulus) const;

    const Oracle& oracle() const { return candidates_.front().oracle; }

private:
    struct Executors;

    StepJudge& foresee(const Stimulus* stimulus, std::optional<TimeWindow> window, std::size_t mostOutputs);
    Judgement advance(const AdapterReply& reply);
    void giveChoices(Stimulus& stimulus, std::size_t step, const ChosenWays* chosen) const;

    MachineRef machine_;
    std::shared_ptr<Executors> executors_;
    bool keepsChoices_;
    JudgedCandidates candidates_;
    std::vector<int> fired_;
    std::vector<Step> lastSteps_ = std::vector<Step>(1); ///< each that agreed with the reply
    std::size_t steps_ = 0;
    bool isReopened_ = false;
};

} // namespace pathfront::inline system
