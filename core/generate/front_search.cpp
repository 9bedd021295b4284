#include "core/generate/front_search.h"

#include "core/generate/mgeo_fronts.h"

namespace pathfront {

struct FrontSearch::Shared {
    MachineRef machine;
    FrontOptions options;
    FrontBoard board{machine, options.targets};
    Job job{options.threads, options.seconds, [this](Job& self) { searchWithMgeo(machine, options, board, self); }};

    Shared(MachineRef searched, FrontOptions asked) : machine(std::move(searched)), options(std::move(asked)) {}
};

FrontSearch::FrontSearch(MachineRef machine, FrontOptions options)
    : shared_(std::make_unique<Shared>(std::move(machine), std::move(options))) {}

FrontSearch::~FrontSearch() = default;

void FrontSearch::setPaused(bool paused) {
    shared_->job.setPaused(paused);
}

void FrontSearch::stop() {
    shared_->job.stop();
}

FrontResult FrontSearch::snapshot() const {
    // The status comes first, so that a result that says it is finished holds everything.
    const Job::Status status = shared_->job.status();
    const FrontOptions& options = shared_->options;
    FrontResult result = shared_->board.result();
    const double planned =
        static_cast<double>(options.evaluations) * options.runs * static_cast<double>(options.targets.size());
    result.progress = planned > 0 ? static_cast<double>(result.evaluations) / planned : 1;
    result.seconds = status.seconds;
    result.finished = status.finished;
    result.cutShort = status.cutShort && result.progress < 1;
    result.failure = status.failure;
    return result;
}

bool FrontSearch::waitFor(std::chrono::milliseconds time) const {
    return shared_->job.waitFor(time);
}

FrontResult FrontSearch::wait() const {
    shared_->job.wait();
    return snapshot();
}

} // namespace pathfront
