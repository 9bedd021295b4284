#pragma once

#include "core/study/study.h"

// The four studies, and what they share.

namespace pathfront::inline study {

std::shared_ptr<const Study> makeTauStudy(StudyOptions options);
std::shared_ptr<const Study> makeFrontsStudy(StudyOptions options);
std::shared_ptr<const Study> makeKalajiStudy(StudyOptions options);
std::shared_ptr<const Study> makeCostStudy(StudyOptions options);

/// One target's front, searched on one thread.
TargetFront frontFor(const MachineRef& machine, int target, FrontOptions options, const std::stop_token& stop);
/// As a share of the box that reaches to `maxLength` inputs.
double hypervolumeOf(const TargetFront& front, int maxLength);

/// Every transition of every model.
struct StudyTarget {
    std::size_t model = 0;
    int transition = 0;
};

std::vector<StudyTarget> targetsOf(const std::vector<StudyModel>& models);
/// Fit for a file's name, and different for each model.
std::string figureName(std::string_view kind, const std::vector<StudyModel>& models, std::size_t model);

} // namespace pathfront::inline study
