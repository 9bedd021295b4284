#pragma once

#include "core/engine/machine.h"
#include "core/generate/fronts/front.h"
#include "core/study/report.h"
#include "core/study/statistics.h"

#include <map>
#include <stop_token>

namespace pathfront::inline study {

enum class StudyKind { Tau, Fronts, Kalaji, Cost };

inline constexpr std::array kStudyNames = {std::pair{StudyKind::Tau, "tau"}, std::pair{StudyKind::Fronts, "fronts"},
                                           std::pair{StudyKind::Kalaji, "kalaji"}, std::pair{StudyKind::Cost, "cost"}};

/// The names of the bundled models that the paper used for a study.
std::vector<std::string> papersModels(StudyKind kind);

struct StudyModel {
    std::string name; ///< its file's, less the extension
    MachineRef machine;
};

struct StudyOptions {
    StudyKind kind = StudyKind::Fronts;
    std::vector<StudyModel> models;
    std::vector<Algorithm> algorithms{Algorithm::Mgeo, Algorithm::Guided}; ///< for `fronts`
    std::uint64_t seed = 1;
    bool quick = false; ///< the same design at a size that takes seconds
};

/// What the finished units of a study have measured, by unit. The meaning of each row is up to the study.
using Measurements = std::map<std::size_t, std::vector<Sample>>;

/// An experiment, cut into units that each depend only on the options. Const calls are safe from several threads.
class Study {
public:
    explicit Study(StudyOptions options) : options_(std::move(options)) {}

    virtual ~Study() = default;

    const StudyOptions& options() const { return options_; }

    virtual std::size_t units() const = 0;
    /// Means nothing if `stop` was requested.
    virtual std::vector<Sample> measure(std::size_t unit, const std::stop_token& stop) const = 0;
    /// Of any of the units, so that it can be shown while the rest run.
    virtual StudyReport report(const Measurements& measured) const = 0;

private:
    StudyOptions options_;
};

std::shared_ptr<const Study> makeStudy(StudyOptions options);

} // namespace pathfront::inline study
