#include "ui/arrange/packing.h"

namespace pathfront {

std::vector<double> packInOrder(const std::vector<Wish>& wishes) {
    struct Pool {
        double shift;
        double weight;
        std::size_t first;
    };

    std::vector<double> positions(wishes.size());
    std::vector<Pool> pools;
    double packed = 0;
    for (std::size_t i = 0; i < wishes.size(); ++i) {
        packed += wishes[i].separation;
        positions[i] = packed;
        Pool pool{wishes[i].position - packed, wishes[i].weight, i};
        while (!pools.empty() && pools.back().shift > pool.shift) {
            const Pool& last = pools.back();
            const double weight = last.weight + pool.weight;
            pool = {(last.shift * last.weight + pool.shift * pool.weight) / weight, weight, last.first};
            pools.pop_back();
        }
        pools.push_back(pool);
    }
    for (std::size_t i = wishes.size(); i-- > 0;) {
        if (i < pools.back().first) {
            pools.pop_back();
        }
        positions[i] += pools.back().shift;
    }
    return positions;
}

} // namespace pathfront
