#include "core/generate/fronts/front_search.h"
#include "core/generate/fronts/history.h"
#include "core/study/designs.h"

#include <functional>
#include <stdexcept>

namespace pathfront::inline study {

std::vector<std::string> papersModels(StudyKind kind) {
    switch (kind) {
    case StudyKind::Kalaji: return {"transport"};
    case StudyKind::Cost:
        return {"atm",       "atm-noexit",      "cashier", "cashier-noexit", "cruise-control", "cruise-control-noexit",
                "fuel-pump", "fuel-pump-noexit"};
    default: return {"vending", "cashier", "fuel-pump", "transport"};
    }
}

std::shared_ptr<const Study> makeStudy(StudyOptions options) {
    switch (options.kind) {
    case StudyKind::Tau: return makeTauStudy(std::move(options));
    case StudyKind::Fronts: return makeFrontsStudy(std::move(options));
    case StudyKind::Kalaji: return makeKalajiStudy(std::move(options));
    default: return makeCostStudy(std::move(options));
    }
}

TargetFront frontFor(const MachineRef& machine, int target, FrontOptions options, const std::stop_token& stop) {
    options.targets = {target};
    options.threads = 1;
    FrontSearch search(machine, std::move(options));
    const std::stop_callback onStop(stop, [&] { search.stop(); });
    const FrontResult result = search.wait();
    if (!result.failure.empty()) {
        throw std::runtime_error(result.failure);
    }
    return *result.fronts.front();
}

double hypervolumeOf(const TargetFront& front, int maxLength) {
    std::vector<std::array<double, 2>> objectives;
    objectives.reserve(front.points.size());
    for (const FrontPoint& point : front.points) {
        objectives.push_back({point.f1, point.f2});
    }
    return generate::hypervolumeOf(objectives, front.affectingCount, maxLength);
}

std::vector<StudyTarget> targetsOf(const std::vector<StudyModel>& models) {
    std::vector<StudyTarget> targets;
    for (std::size_t model = 0; model < models.size(); ++model) {
        for (int t = 0; t < models[model].machine->model().declaredTransitions(); ++t) {
            targets.push_back({model, t});
        }
    }
    return targets;
}

std::string figureName(std::string_view kind, const std::vector<StudyModel>& models, std::size_t model) {
    std::string name = models[model].name.substr(0, 60);
    const auto isPlain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-'; };
    std::ranges::replace_if(name, std::not_fn(isPlain), '_');
    return std::string(kind) + "-" + name + (name == models[model].name ? "" : "." + std::to_string(model + 1));
}

} // namespace pathfront::inline study
