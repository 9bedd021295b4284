#pragma once

#include "core/engine/executor.h"
#include "core/system/logs/log_entry.h"
#include "core/system/step_judge.h"

namespace pathfront::inline system {

/// Finds the tokens that the real ids in an input stand for. Nearly always there is one reading.
///
/// An id that the model does not hold gets a number below kNoToken, so that it equals only itself. If the log has not
/// shown the value of some token, the id may also be that. Tokens of several kinds may have one value, as customer 1
/// and order 1 do; then those readings count in which the most such ids make a difference.
class IdReader {
public:
    struct Reading {
        Stimulus stimulus;
        std::vector<TokenSighting> sightings;
    };

    static constexpr std::size_t kMostReadings = 256;

    explicit IdReader(const MachineRef& machine);

    /// None if there are too many. They last until the next call, and refer to `ids`.
    std::span<const Reading> read(const JudgedCandidate& candidate, const Stimulus& stimulus,
                                  std::span<const LogEntry::Id> ids);

private:
    void extend(std::size_t reading, const Oracle& oracle, int cell, const TokenValue& value);
    void keepThoseThatMatter(const Configuration& before);
    std::uint64_t effectOf(const Configuration& before, const Stimulus& stimulus, int cell);

    Executor executor_;
    std::vector<int> tokenCells_;
    std::vector<Reading> readings_ = std::vector<Reading>(1);
    std::vector<std::int64_t> numbers_;
    std::vector<int> twinCells_; ///< of the ids that several tokens have
};

} // namespace pathfront::inline system
