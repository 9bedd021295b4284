#include "core/study/study_run.h"

namespace pathfront::inline study {

StudyRun::StudyRun(std::shared_ptr<const Study> study, Measurements earlier, int threads, std::optional<double> seconds)
    : study_(std::move(study)), measured_(std::move(earlier)),
      job_(threads, seconds, [this](Job& job) { measureAll(job); }) {}

void StudyRun::measureAll(Job& job) {
    const Measurements earlier = measurements();
    job.forEach(static_cast<std::int64_t>(study_->units()), [&](std::int64_t unit, int /*thread*/) {
        if (earlier.contains(unit)) {
            return;
        }
        std::vector<Sample> rows = study_->measure(unit, job.stopToken());
        if (!job.stopToken().stop_requested()) {
            const std::scoped_lock lock(mutex_);
            measured_[unit] = std::move(rows);
        }
    });
}

std::size_t StudyRun::unitsDone() const {
    const std::scoped_lock lock(mutex_);
    return measured_.size();
}

Measurements StudyRun::measurements() const {
    const std::scoped_lock lock(mutex_);
    return measured_;
}

} // namespace pathfront::inline study
