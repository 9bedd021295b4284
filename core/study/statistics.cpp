#include "core/study/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pathfront::inline study {
namespace {

/// The sum of the products of the deviations from the means.
double comoment(const Sample& x, const Sample& y) {
    const double meanX = meanOf(x);
    const double meanY = meanOf(y);
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0, std::plus(),
                              [&](double a, double b) { return (a - meanX) * (b - meanY); });
}

bool isConstant(const Sample& values) {
    return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

double pearson(const Sample& x, const Sample& y) {
    return isConstant(x) || isConstant(y)
               ? NAN
               : std::clamp(comoment(x, y) / std::sqrt(comoment(x, x) * comoment(y, y)), -1.0, 1.0);
}

} // namespace

double meanOf(const Sample& values) {
    return values.empty() ? NAN
                          : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standardDeviationOf(const Sample& values) {
    return values.size() < 2 ? NAN : std::sqrt(comoment(values, values) / static_cast<double>(values.size() - 1));
}

Sample ranksOf(const Sample& values) {
    Sample sorted = values;
    std::ranges::sort(sorted);
    Sample ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) {
        const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
        return static_cast<double>((first - sorted.begin()) + (last - sorted.begin()) + 1) / 2;
    });
    return ranks;
}

Correlation spearman(const Sample& x, const Sample& y) {
    const double rho = pearson(ranksOf(x), ranksOf(y));
    const double freedom = static_cast<double>(x.size()) - 2;
    if (std::isnan(rho) || freedom < 1) {
        return {rho, NAN};
    }
    if (std::abs(rho) == 1) {
        return {rho, 0};
    }
    const double t = std::abs(rho) * std::sqrt(freedom / (1 - rho * rho));
    return {rho, 2 * cdf(complement(boost::math::students_t(freedom), t))};
}

RankSum rankSum(const Sample& first, const Sample& second) {
    if (first.empty() || second.empty()) {
        return {NAN, NAN};
    }
    Sample both = first;
    both.insert(both.end(), second.begin(), second.end());
    const Sample ranks = ranksOf(both);
    const auto m = static_cast<double>(first.size());
    const auto n = static_cast<double>(second.size());
    const double u = std::accumulate(ranks.begin(), ranks.begin() + std::ssize(first), 0.0) - m * (m + 1) / 2;
    // The variance of the ranks themselves has the correction for ties built in.
    const double variance = m * n / ((m + n) * (m + n - 1)) * comoment(ranks, ranks);
    const double excess = std::abs(u - m * n / 2) - 0.5;
    return {excess <= 0 ? 1 : std::erfc(excess / std::sqrt(2 * variance)), u / (m * n)};
}

Fit linearFit(const Sample& x, const Sample& y) {
    const double slope = isConstant(x) ? NAN : comoment(x, y) / comoment(x, x);
    return {meanOf(y) - slope * meanOf(x), slope, std::pow(pearson(x, y), 2)};
}

Fit exponentialFit(const Sample& x, const Sample& y) {
    Sample logarithms(y.size());
    std::ranges::transform(y, logarithms.begin(), [](double value) { return std::log(value); });
    return linearFit(x, logarithms);
}

} // namespace pathfront::inline study
