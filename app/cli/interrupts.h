#pragma once

#include "core/search/job.h"

#include <chrono>

namespace pathfront::cli {

/// For --time. Until catchInterrupts() there is nothing to keep, so the limit ends the program then, as a signal does.
void limitTime(double seconds);
/// From this call on, SIGINT, SIGTERM, SIGHUP and the time limit only set interrupted(), so that results can still be
/// written. Another signal, more than a second after the first, ends the program.
void catchInterrupts();
/// Whether one of those came, at least so long ago.
bool interrupted(std::chrono::milliseconds ago = {});
/// Whether a signal came before any time limit.
bool wasSignalled();

/// "; interrupted" or "; stopped at the time limit"
const char* earlyEnding();

/// Does work on one thread until it ends, its time is up or `grace` has passed since an interrupt.
Job::Status runInterruptibly(std::optional<double> seconds, const std::function<void(const std::stop_token&)>& work,
                             std::chrono::milliseconds grace = {});

/// Ends the program if it was interrupted nearly a second ago, after calling `tidy`. For a search with nothing to keep:
/// preparing one for a large model takes seconds, and cannot be stopped.
void giveUpIfLate(const std::function<void()>& tidy);

} // namespace pathfront::cli
