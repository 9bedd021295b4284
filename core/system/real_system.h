#pragma once

#include "core/system/results.h"

#include <stop_token>

namespace pathfront::inline system {

class AdapterProcess;
class SystemTokens;

struct AdapterOptions {
    std::string command;                ///< for /bin/sh
    std::string folder;                 ///< where it runs; empty for the present one
    double timeout = 5;                 ///< seconds for one reply
    std::optional<double> startTimeout; ///< for a process's first reply; four times `timeout` if not given
};

/// The user's system, behind its adapter. The process starts when it is needed, and anew after it has misbehaved.
class RealSystem {
public:
    RealSystem(MachineRef machine, AdapterOptions options, std::stop_token stop);
    ~RealSystem();

    /// Resets the system and sends inputs until a reply is not the trace's, which the machine must have made.
    /// After a stop it finds no failure.
    std::optional<RunFailure> play(const Trace& trace);
    /// The next play() gets a new process.
    void restart();

    /// Whether the last play() compared an output or a state. Silence alone is what a system that does nothing gives.
    bool hasCompared() const { return hasCompared_; }

    bool hasSeenAToken() const;

    bool isStopped() const { return stop_.stop_requested(); }

private:
    std::optional<RunFailure> exchange(const Step& step, bool isReset);
    std::string expectationOf(const Step& step, bool withState) const;

    MachineRef machine_;
    AdapterOptions options_;
    std::stop_token stop_;
    std::unique_ptr<AdapterProcess> process_;
    std::unique_ptr<SystemTokens> tokens_;
    bool hasCompared_ = false;
};

} // namespace pathfront::inline system
