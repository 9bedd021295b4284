#pragma once

#include <algorithm>
#include <array>
#include <vector>

namespace pathfront::inline search {

/// The area that some points dominate, up to a reference point that is worse in both objectives. O(n log n).
inline double hypervolume(std::vector<std::array<double, 2>> points, std::array<double, 2> reference) {
    std::ranges::sort(points);
    double area = 0;
    double lowest = reference[1];
    for (const auto& [x, y] : points) {
        if (x < reference[0] && y < lowest) {
            area += (reference[0] - x) * (lowest - y);
            lowest = y;
        }
    }
    return area;
}

} // namespace pathfront::inline search
