#pragma once

#include "core/engine/machine.h"
#include "core/generate/fronts/front.h"

#include <chrono>

namespace pathfront::inline generate {

/// A search for fronts, running in its own threads from construction on. No call blocks but the waits and the
/// destructor, which stops it first. Unless it is cut short, the result does not depend on the number of threads.
class FrontSearch {
public:
    FrontSearch(MachineRef machine, FrontOptions options);
    ~FrontSearch();

    void setPaused(bool paused);
    /// Keeps what was found so far.
    void stop();

    /// The latest results; cheap enough to poll.
    FrontResult snapshot() const;
    /// True once it has finished.
    bool waitFor(std::chrono::milliseconds time) const;
    FrontResult wait() const;

private:
    struct Shared;
    std::unique_ptr<Shared> shared_;
};

} // namespace pathfront::inline generate
