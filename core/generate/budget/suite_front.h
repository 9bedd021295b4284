#pragma once

#include "core/generate/budget/suite_point.h"
#include "core/generate/suites/suite_search.h"

// The front of suites has, for any number of inputs in all, the suite that was found to catch the most mutants by
// outputs. Its upper end is the default suite. The catch search (catch_search.h) begins at once, while the default
// suite is still being made; after a fixed number of rounds it waits for that, and goes on with its tests as seeds. It
// ends after a number of rounds that grows with the mutants up to a limit, or once many rounds have gained nothing. The
// effort multiplies both. See docs/choosing.md.

namespace pathfront::inline generate {

struct CatchRules;
struct CatchSpace;

struct SuiteFront {
    std::vector<SuitePointRef> points; ///< shortest first; the last is `whole`, if that is known
    SuitePointRef whole;               ///< the default suite
    /// What the search for the default suite came to; null until it has ended.
    std::shared_ptr<const SuiteResult> defaultSuite;
    std::shared_ptr<const CatchSpace> space; ///< this and the next are set once there are points
    std::shared_ptr<const CatchRules> rules;
    int catchable = 0; ///< the mutants of which it is not proved that no output can show them

    int rounds = 0;
    std::int64_t evaluations = 0;
    double progress = 0; ///< from 0 to 1
    double seconds = 0;
    bool finished = false;
    bool cutShort = false; ///< by stop() or the time limit
    std::string failure;   ///< why the search could not go on, such as too many mutants

    /// From 0 to 1.
    double shareOf(const SuitePoint& point) const {
        return catchable > 0 ? static_cast<double>(point.caught) / catchable : 0;
    }
};

/// The index of the point that catches the most with at most so many inputs. The default suite wins a tie, since it
/// meets other goals too.
std::optional<std::size_t> bestPointWithin(const SuiteFront& front, std::int64_t inputs);

/// The search runs in its own threads from construction on. No call blocks but the waits and the destructor, which
/// stops it first. Unless it is cut short, the result does not depend on the number of threads.
class SuiteFrontSearch {
public:
    /// The options are those of the default suite, whatever their criterion. Without `mutates`, the extremal search is
    /// left out, to measure what it adds.
    SuiteFrontSearch(MachineRef machine, SuiteOptions options, bool mutates = true);
    ~SuiteFrontSearch();

    /// Keeps what was found so far.
    void stop();

    /// Cheap enough to poll.
    SuiteFront snapshot() const;
    /// True once it has finished.
    bool waitFor(std::chrono::milliseconds time) const;
    SuiteFront wait() const;

private:
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

} // namespace pathfront::inline generate
