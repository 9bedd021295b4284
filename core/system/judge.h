#pragma once

#include "core/engine/trace.h"
#include "core/system/oracle.h"

#include <memory>

// The judge follows a system whose model allows more than one right answer. It keeps every configuration that agrees
// with all that has been seen, and a reply is wrong when none is left, as in ioco (Tretmans, 1996). Moments that are
// not known exactly are kept as zones. A step costs one execution for each way that each configuration can go, so a
// model without choices costs one.

namespace pathfront::inline system {

/// The moment at which the system took a step lies between these, in ms since the test began.
struct TimeWindow {
    std::int64_t earliest = 0;
    std::int64_t latest = 0;
};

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
    bool lacksOutputs = false; ///< it is Wrong, but more outputs might make it right
};

class Judge {
public:
    /// Without `keepsChoices`, plan() knows none, and memory does not grow with them.
    explicit Judge(MachineRef machine, bool keepsChoices = true);
    ~Judge();
    Judge(const Judge& other);
    Judge& operator=(const Judge&) = delete;

    /// Begins a test. With no reply, whatever the model does at its start is taken as seen.
    Judgement start(const AdapterReply* reply);

    /// Whether an input is allowed, and causes no fault, in every configuration that the system may be in.
    bool maySend(const Stimulus& stimulus, std::optional<TimeWindow> window = {});

    /// The protocol's line, with the system's own values for tokens.
    std::string requestFor(const Stimulus& stimulus);

    /// The stimulus's planned choices do not count. With a window, time first passes up to a moment in it, and the
    /// length of a wait does not count either. Unless the step is Allowed, the judge stays as it was.
    Judgement judge(const Stimulus& stimulus, const AdapterReply& reply, std::optional<TimeWindow> window = {});

    /// One configuration that the system may be in, and the step that led there.
    Configuration configuration() const;
    const Step& lastStep() const;

    /// The transitions that the last step fired in every configuration that is left, hidden ones too.
    std::span<const int> fired() const;

    /// Whether the last step may have been this one.
    bool mayHaveTaken(const Step& step) const;

    /// Gives the test's stimuli the choices that lead to configuration().
    std::vector<Stimulus> plan(std::vector<Stimulus> stimuli) const;

    const Oracle& oracle() const;

private:
    class Possibilities;

    std::unique_ptr<Possibilities> possibilities_;
};

} // namespace pathfront::inline system
