#include "core/generate/fronts/choosing.h"

#include <algorithm>

namespace pathfront::inline generate {

std::optional<std::size_t> bestPointWithin(const TargetFront& front, std::size_t inputs) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < front.points.size() && front.points[i].stimuli.size() <= inputs; ++i) {
        if (!best || front.heightOf(front.points[i]) > front.heightOf(front.points[*best])) {
            best = i;
        }
    }
    return best;
}

std::optional<std::size_t> shortestPoint(const TargetFront& front) {
    return front.points.empty() ? std::nullopt : bestPointWithin(front, front.points.front().stimuli.size());
}

std::optional<std::size_t> mostThoroughPoint(const TargetFront& front) {
    return bestPointWithin(front, SIZE_MAX);
}

std::size_t kneeOf(std::span<const std::array<std::int64_t, 2>> places) {
    const auto longer = [&](const auto& place) { return place[0] - places.front()[0]; };
    const auto better = [&](const auto& place) { return place[1] - places.front()[1]; };
    std::size_t knee = places.size() - 1;
    std::int64_t highest = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (const auto height = better(places[i]) * longer(places.back()) - longer(places[i]) * better(places.back());
            height > highest) {
            highest = height;
            knee = i;
        }
    }
    return knee;
}

std::optional<std::size_t> kneePoint(const TargetFront& front) {
    if (front.points.empty()) {
        return std::nullopt;
    }
    const std::size_t first = *shortestPoint(front);
    const std::size_t last = *mostThoroughPoint(front);
    std::vector<std::array<std::int64_t, 2>> places;
    for (std::size_t i = first; i <= last; ++i) {
        places.push_back({std::ssize(front.points[i].stimuli), front.heightOf(front.points[i])});
    }
    return first + kneeOf(places);
}

} // namespace pathfront::inline generate
