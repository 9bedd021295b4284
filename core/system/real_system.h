#pragma once

#include "core/system/adapter_process.h"
#include "core/system/judge.h"

namespace pathfront::inline system {

/// The user's system, behind its adapter. The process starts when it is needed, and anew after it has misbehaved.
/// What a reply should be is left to the oracle.
class RealSystem {
public:
    RealSystem(MachineRef machine, AdapterOptions options, std::stop_token stop);
    ~RealSystem();

    /// Resets the system and sends inputs until a reply is not the trace's, which the machine must have made.
    /// After a stop it finds no failure.
    std::optional<RunFailure> play(const Trace& trace);
    /// Resets the system, for a test whose inputs are chosen one by one. A misbehaving adapter is Wrong too.
    /// Nothing after a stop.
    std::optional<Judgement> begin();

    /// Whether judge() allows the input now.
    bool maySend(const Stimulus& stimulus);

    /// As begin(). After anything but Allowed, the test is over.
    std::optional<Judgement> send(const Stimulus& stimulus);

    /// The next play() gets a new process.
    void restart();

    const Oracle& oracle() const { return oracle_; }

    bool isStopped() const { return stop_.stop_requested(); }

private:
    /// Nothing if stopped. Throws AdapterError.
    std::optional<AdapterReply> replyTo(const Step& step, bool isReset);

    MachineRef machine_;
    AdapterOptions options_;
    std::stop_token stop_;
    std::optional<AdapterProcess> process_;
    Oracle oracle_{machine_->model()};
};

} // namespace pathfront::inline system
