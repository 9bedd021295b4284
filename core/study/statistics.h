#pragma once

#include <vector>

// A result that cannot be computed, as for too few or constant values, is NaN.

namespace pathfront::inline study {

using Sample = std::vector<double>;

double meanOf(const Sample& values);
/// With n - 1.
double standardDeviationOf(const Sample& values);
/// From 1; tied values share the mean of their ranks.
Sample ranksOf(const Sample& values);

struct Correlation {
    double rho;
    double p; ///< two-sided, by Student's t
};

Correlation spearman(const Sample& x, const Sample& y);

struct RankSum {
    double p; ///< two-sided, by the normal approximation with corrections for ties and continuity
    double
        a12; ///< Vargha and Delaney's effect size: the chance that a value of the first is higher, ties counting half
};

RankSum rankSum(const Sample& first, const Sample& second);

struct Fit {
    double intercept;
    double slope;
    double r2;
};

/// y = intercept + slope * x, by least squares.
Fit linearFit(const Sample& x, const Sample& y);
/// The same for ln y, on which r2 is measured too.
Fit exponentialFit(const Sample& x, const Sample& y);

} // namespace pathfront::inline study
