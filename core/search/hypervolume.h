#pragma once

#include <algorithm>
#include <array>
#include <vector>

// Hypervolume measures the quality of a front with two objectives. It is the area that the points dominate, up to a
// reference point that is worse in both objectives. This is the textbook sweep over the sorted points, which takes O(n
// log n) time.

namespace pathfront::inline search {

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
