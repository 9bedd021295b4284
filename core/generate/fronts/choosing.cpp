#include "core/generate/fronts/choosing.h"

#include <algorithm>

namespace pathfront::inline generate {

std::optional<std::size_t> bestPointWithin(const TargetFront& front, std::size_t inputs) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < front.points.size() && front.points[i].stimuli.size() <= inputs; ++i) {
        if (!best || front.points[i].affectingFired > front.points[*best].affectingFired) {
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

std::optional<std::size_t> kneePoint(const TargetFront& front) {
    std::optional<std::size_t> knee = mostThoroughPoint(front);
    if (!knee) {
        return knee;
    }
    const FrontPoint& first = front.points[*shortestPoint(front)];
    const FrontPoint& last = front.points[*knee];
    const auto longer = [&](const FrontPoint& point) { return std::ssize(point.stimuli) - std::ssize(first.stimuli); };
    const auto better = [&](const FrontPoint& point) { return point.affectingFired - first.affectingFired; };
    std::int64_t highest = 0;
    for (std::size_t i = 0; i < front.points.size(); ++i) {
        if (const auto height = better(front.points[i]) * longer(last) - longer(front.points[i]) * better(last);
            height > highest) {
            highest = height;
            knee = i;
        }
    }
    return knee;
}

// A multiple-choice knapsack over the steps beyond each front's shortest, once the cheapest targets are in.
std::vector<std::optional<std::size_t>> bestSetWithin(const std::vector<std::shared_ptr<const TargetFront>>& fronts,
                                                      std::size_t steps) {
    constexpr std::size_t kMostWork = 20'000'000;
    const auto length = [&](std::size_t front, std::size_t point) {
        return fronts[front]->points[point].stimuli.size();
    };
    std::vector<std::size_t> taken;
    for (std::size_t i = 0; i < fronts.size(); ++i) {
        if (fronts[i] && !fronts[i]->points.empty()) {
            taken.push_back(i);
        }
    }
    std::ranges::stable_sort(taken, {}, [&](std::size_t front) { return length(front, 0); });
    std::size_t count = 0;
    std::size_t points = 0;
    std::size_t useful = 0;
    for (; count < taken.size() && length(taken[count], 0) <= steps; ++count) {
        steps -= length(taken[count], 0);
        points += fronts[taken[count]]->points.size();
        useful += fronts[taken[count]]->points.back().stimuli.size() - length(taken[count], 0);
    }
    taken.resize(count);

    // Past the limit of work, steps are counted in larger units, rounded against the point.
    const std::size_t unit = std::min(steps, useful) * points / kMostWork + 1;
    const std::size_t room = steps >= useful ? useful / unit + count : steps / unit;
    const auto cost = [&](std::size_t front, std::size_t point) {
        return (length(front, point) - length(front, 0) + unit - 1) / unit;
    };
    std::vector<double> worth(room + 1);
    std::vector<std::vector<std::uint32_t>> choices(count, std::vector<std::uint32_t>(room + 1));
    for (std::size_t i = 0; i < count; ++i) {
        const TargetFront& front = *fronts[taken[i]];
        std::vector<double> next(room + 1, -1);
        for (std::uint32_t point = 0; point < front.points.size(); ++point) {
            const double share = static_cast<double>(front.points[point].affectingFired) / front.affectingCount;
            const std::size_t price = cost(taken[i], point);
            for (std::size_t spent = price; spent <= room; ++spent) {
                if (worth[spent - price] + share > next[spent]) {
                    next[spent] = worth[spent - price] + share;
                    choices[i][spent] = point;
                }
            }
        }
        worth = std::move(next);
    }
    std::vector<std::optional<std::size_t>> chosen(fronts.size());
    for (std::size_t i = count, left = room; i-- > 0;) {
        chosen[taken[i]] = choices[i][left];
        left -= cost(taken[i], choices[i][left]);
    }
    return chosen;
}

} // namespace pathfront::inline generate
