#pragma once

#include "core/engine/machine.h"
#include "core/system/logs/log_result.h"

#include <stop_token>

// Judges a log as its bytes come, which is passive testing. Each case has a Judge of its own, so a line costs what one
// step of the model does. Memory is bounded by the number of open cases, whatever the length of the log.

namespace pathfront::inline system {

class LogJudge {
public:
    LogJudge(MachineRef machine, const LogOptions& options);
    ~LogJudge();
    LogJudge(const LogJudge&) = delete;
    LogJudge& operator=(const LogJudge&) = delete;

    /// The next bytes, or none at the end. False once the result is final.
    bool take(std::string_view bytes, const std::stop_token& stop = {});

    const LogResult& result() const;

private:
    class Cases;

    std::unique_ptr<Cases> cases_;
};

/// For a log that is at hand as a whole.
LogResult judgeLog(const MachineRef& machine, std::string_view bytes, const LogOptions& options = {});

} // namespace pathfront::inline system
