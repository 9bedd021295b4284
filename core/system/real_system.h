#pragma once

#include "core/system/adapter_process.h"
#include "core/system/event_patience.h"
#include "core/system/judge.h"

namespace pathfront::inline system {

/// The user's system, behind its adapter. The process starts when it is needed, and anew after it has misbehaved.
/// What a reply should be is left to the judge.
class RealSystem {
public:
    RealSystem(MachineRef machine, AdapterOptions options, std::stop_token stop);
    ~RealSystem();

    /// Resets the system and sends a trace's inputs until a reply is wrong. The machine must have made the trace. Once
    /// the system has rightly gone another way, inputs that are not allowed there are left out. After a stop it finds
    /// no failure.
    std::optional<RunFailure> play(const Trace& trace);

    /// Where the system first left the trace of the last play(), in words; empty if it did not.
    const std::string& departure() const { return departure_; }

    /// Whether the last play() left out inputs although the system was not seen to go another way.
    bool wasCutShort() const { return wasCutShort_; }

    /// Resets the system, for a test whose inputs are chosen one by one. A misbehaving adapter is Wrong too.
    /// Nothing after a stop.
    std::optional<Judgement> begin();

    /// See Judge::objectionTo().
    std::string objectionTo(const Stimulus& stimulus);

    /// As begin(). After anything but Allowed, the test is over.
    std::optional<Judgement> send(const Stimulus& stimulus);

    /// Judges the events that follow the last reply, as part of its step.
    std::optional<Judgement> end();

    /// The next test gets a new process.
    void restart();

    const Judge& judge() const { return judge_; }

    const Oracle& oracle() const { return judge_.oracle(); }

    bool isStopped() const { return stop_.stop_requested(); }

private:
    using Clock = std::chrono::steady_clock;

    std::optional<Judgement> follow(const Trace& trace, std::size_t number);
    std::int64_t tellingLengthOf(std::int64_t planned, const Step& wait, const Step& next);
    template <typename Exchange>
    std::optional<Judgement> guarded(const Stimulus* stimulus, const Exchange& exchange);
    std::optional<Judgement> ask(const Stimulus* stimulus, std::string request);
    std::optional<Judgement> sleep(const Stimulus& wait);
    std::optional<Judgement> judgeWithEvents(const Stimulus* stimulus, AdapterReply reply, Clock::time_point sent,
                                             std::chrono::milliseconds patience);
    bool addEventsTo(AdapterReply& reply);
    std::optional<TimeWindow> windowSince(Clock::time_point sent) const;
    void noteDeparture(const Trace& trace, std::size_t number, const std::string& what);

    MachineRef machine_;
    AdapterOptions options_;
    std::stop_token stop_;
    std::optional<AdapterProcess> process_;
    Judge judge_{machine_};
    Clock::time_point testBegan_;
    std::size_t steps_ = 0; ///< of this test
    EventPatience patience_;
    bool wasImpatient_ = false; ///< a step of this test was closed while an optional output could still come
    bool mustRepeat_ = false;   ///< and an event then made the test fail
    std::string departure_;
    bool wasCutShort_ = false;
};

} // namespace pathfront::inline system
