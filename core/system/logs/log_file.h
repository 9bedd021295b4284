#pragma once

#include "core/engine/machine.h"
#include "core/system/logs/log_result.h"

#include <QString>

#include <functional>
#include <stop_token>

namespace pathfront::inline system {

/// Is told the result so far and the share of the file that has been read, which is 0 for a pipe.
using LogProgress = std::function<void(const LogResult&, double)>;

/// Judges a file or a pipe, or standard input for `-`. Throws InputError if that cannot be read.
LogResult judgeLogFile(const MachineRef& machine, const QString& path, const LogOptions& options,
                       const std::stop_token& stop, const LogProgress& progress);

/// Whether a file is a log rather than a model, by its name or else by its first lines.
bool looksLikeLog(const QString& path);

} // namespace pathfront::inline system
