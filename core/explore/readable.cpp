#include "core/explore/readable.h"

#include <cmath>

namespace pathfront::inline explore {
namespace {

/// The least odd first.
std::vector<Cell> plainerValues(const CellDomain& domain, Cell value) {
    const double number = domain.number(value);
    std::vector<Cell> values{domain.plainest(), domain.nearest(std::round(number))};
    for (double scale = std::copysign(1, number); std::abs(scale) < std::abs(number); scale *= 10) {
        for (const double digit : {2, 3, 5, 10}) {
            values.push_back(domain.nearest(digit * scale));
        }
    }
    std::erase_if(values, [&](Cell other) { return domain.readabilityCost(other) >= domain.readabilityCost(value); });
    std::ranges::sort(values, {}, [&](Cell other) { return std::pair(domain.readabilityCost(other), other); });
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

} // namespace

double readabilityCostOf(const MoveRules& rules, std::span<const Stimulus> stimuli) {
    double sum = 0;
    for (const Stimulus& stimulus : stimuli) {
        for (std::size_t cell = 0; cell < stimulus.arguments.cells.size(); ++cell) {
            sum += rules.space(stimulus.input).domains[cell].readabilityCost(stimulus.arguments.cells[cell]);
        }
    }
    return sum;
}

std::int64_t makeReadable(const MoveRules& rules, std::vector<Stimulus>& stimuli, std::int64_t trials,
                          const std::function<bool()>& asGood) {
    std::int64_t made = 0;
    for (Stimulus& stimulus : stimuli) {
        const std::vector<CellDomain>& domains = rules.space(stimulus.input).domains;
        for (std::size_t cell = 0; cell < domains.size() && made < trials; ++cell) {
            Cell& value = stimulus.arguments.cells[cell];
            const Cell original = value;
            for (const Cell plainer :
                 domains[cell].isNumber() ? plainerValues(domains[cell], value) : std::vector<Cell>()) {
                value = plainer;
                ++made;
                if (asGood()) {
                    break;
                }
                value = original;
            }
        }
    }
    return made;
}

} // namespace pathfront::inline explore
