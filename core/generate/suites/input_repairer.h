#pragma once

#include "core/generate/test_case.h"

#include <memory>
#include <stop_token>

// The input repairer finds inputs with which a changed model does what an old test expects, as far as it can. It is a
// greedy method of our own that takes the old steps in order. An input is kept if it gives its old result, or fires its
// old transitions. Otherwise a short way to those is searched for, if need be from an earlier step. Failing that, it is
// kept if it does anything at all, and else left out. The path searches have a fixed budget each and another for the
// whole test, and reach() is called at most once for a transition.

namespace pathfront::inline generate {

struct RepairedStep {
    Step now;
    std::optional<std::size_t> old; ///< the step of the old test that it stands for; none if it is added
    Step expected;                  ///< that step, with its tokens numbered as they are now
    bool keepsInput = false;
};

using RepairedSteps = std::vector<RepairedStep>;

class InputRepairer {
public:
    InputRepairer(const MachineRef& machine, std::span<const TestCase> suite, const std::stop_token& stop);
    ~InputRepairer();

    /// Its own records must be marked, or they may be taken for tokens.
    RepairedSteps repairInputs(const TestCase& test);

private:
    struct Shared;
    class Retracing;

    std::unique_ptr<Shared> shared_;
};

} // namespace pathfront::inline generate
