#include "core/generate/fronts/history.h"

#include "core/search/archive.h"
#include "core/search/hypervolume.h"

namespace pathfront::inline generate {

std::vector<FrontHistoryEntry> frontAt(const TargetFront& front, std::int64_t evaluations) {
    Archive<std::array<double, 2>, FrontHistoryEntry> archive;
    for (const FrontHistoryEntry& historyEntry : front.history) {
        if (historyEntry.when <= evaluations) {
            archive.offer({historyEntry.f1, historyEntry.f2}, [&] { return historyEntry; });
        }
    }
    std::vector<FrontHistoryEntry> points;
    for (const auto& entry : archive.entries()) {
        points.push_back(entry.solution);
    }
    std::ranges::sort(points, {}, &FrontHistoryEntry::f2);
    return points;
}

double hypervolumeOf(const std::vector<std::array<double, 2>>& objectives, int affectingCount, int maxLength) {
    const std::array reference{affectingCount + 1.0, maxLength + 1.0};
    return hypervolume(objectives, reference) / (reference[0] * reference[1]);
}

std::vector<std::pair<std::int64_t, double>> hypervolumeCurve(const TargetFront& front, int maxLength) {
    std::vector<std::array<double, 2>> current;
    std::vector<std::pair<std::int64_t, double>> curve;
    for (const FrontHistoryEntry& historyEntry : front.history) {
        const std::array point{historyEntry.f1, historyEntry.f2};
        std::erase_if(current, [&](const auto& other) { return covers(point, other); });
        current.insert(std::ranges::lower_bound(current, point), point);
        curve.emplace_back(historyEntry.when, hypervolumeOf(current, front.ceiling(), maxLength));
    }
    return curve;
}

} // namespace pathfront::inline generate
