#pragma once

#include <vector>

namespace pathfront::inline diagram {

struct Preference {
    double position = 0;
    double weight = 1;
    double separation = 0; ///< the least distance from the one before
};

/// Positions in the given order and as far apart as asked, with the least weighted squared distance from those
/// preferred. Pools adjacent violators (Ayer and others, 1955), in linear time.
std::vector<double> packInOrder(const std::vector<Preference>& preferences);

} // namespace pathfront::inline diagram
