#pragma once

#include "core/search/job.h"
#include "core/study/study.h"

namespace pathfront::inline study {

/// Measures a study's missing units on worker threads, from construction on. The destructor stops it.
/// To resume, start another with what this one has measured.
class StudyRun {
public:
    StudyRun(std::shared_ptr<const Study> study, Measurements earlier, int threads = 0,
             std::optional<double> seconds = {});

    /// For stopping, waiting and the status.
    Job& job() { return job_; }

    std::size_t unitsDone() const;
    Measurements measurements() const;

private:
    void measureAll(Job& job);

    std::shared_ptr<const Study> study_;
    mutable std::mutex mutex_;
    Measurements measured_;
    Job job_;
};

} // namespace pathfront::inline study
