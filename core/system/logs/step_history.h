#pragma once

#include "core/system/logs/log_entry.h"
#include "core/system/logs/log_result.h"

namespace pathfront::inline system {

/// The latest lines of all cases in one ring of fixed size, each with a link to the one before it in its case. So the
/// way to a failure can be told even of a log that cannot be read twice, and a case holds only one link.
class StepHistory {
public:
    using Link = std::uint64_t;

    static constexpr Link kNone = ~Link{0};

    /// If the line `continues` the step before it, `fired` and `place` are those of both together.
    Link add(Link before, const LogEntry& entry, bool continues, std::span<const int> fired,
             std::span<const int> place);

    /// Fills the failure's way with the steps that lead up to `last`.
    void tellWay(Link last, const Machine& machine, LogFailure& failure) const;

private:
    struct Record {
        Link before;
        std::int64_t line;
        std::uint32_t fired;
        std::uint32_t place;
        std::uint32_t json;
        bool continues;
    };

    void write(std::span<const std::byte> bytes);
    void read(Link& from, std::span<std::byte> bytes) const;

    std::vector<std::byte> ring_;
    Link end_ = 0;
};

/// A line in words, without what it fired.
LogStep stepInWords(const Machine& machine, const LogEntry& entry);

} // namespace pathfront::inline system
