#include "ui/diagram/layout/packing.h"

namespace pathfront::inline diagram {

std::vector<double> packInOrder(const std::vector<Preference>& preferences) {
    struct Pool {
        double shift;
        double weight;
        std::size_t first;
    };

    std::vector<double> positions(preferences.size());
    std::vector<Pool> pools;
    double packed = 0;
    for (std::size_t i = 0; i < preferences.size(); ++i) {
        packed += preferences[i].separation;
        positions[i] = packed;
        Pool pool{preferences[i].position - packed, preferences[i].weight, i};
        while (!pools.empty() && pools.back().shift > pool.shift) {
            const Pool& last = pools.back();
            const double weight = last.weight + pool.weight;
            pool = {(last.shift * last.weight + pool.shift * pool.weight) / weight, weight, last.first};
            pools.pop_back();
        }
        pools.push_back(pool);
    }
    for (std::size_t i = preferences.size(); i-- > 0;) {
        if (i < pools.back().first) {
            pools.pop_back();
        }
        positions[i] += pools.back().shift;
    }
    return positions;
}

} // namespace pathfront::inline diagram
