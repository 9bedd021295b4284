#pragma once

#include "core/generate/paths/path.h"

#include <array>

namespace pathfront::inline generate {

/// The measures of a path in Zhao, Harman and Li (2010).
enum Metric { LP, NV, NVDE, NVDA, NVUC, NVUA, NVDEUC, NVDAUC, NC, NSC, NEOC, NNEOC, LPEV, NNV, NNEV, MetricCount };

struct MetricName {
    const char* name;
    const char* meaning;
};

inline constexpr std::array<MetricName, MetricCount> kMetricNames = {{
    {"LP", "transitions"},
    {"NV", "variables and parameters that are defined or used"},
    {"NVDE", "parameters of the inputs"},
    {"NVDA", "variables defined in actions"},
    {"NVUC", "variables and parameters used in guards"},
    {"NVUA", "variables and parameters used in actions"},
    {"NVDEUC", "parameters that reach a guard, directly or stored"},
    {"NVDAUC", "variables defined in an action that reach a later guard"},
    {"NC", "guards"},
    {"NSC", "atomic conditions"},
    {"NEOC", "equalities in guards, bools included"},
    {"NNEOC", "equalities on numbers or characters"},
    {"LPEV", "transitions whose input has parameters"},
    {"NNV", "numeric variables and parameters that are defined or used"},
    {"NNEV", "numeric parameters of the inputs"},
}};

using PathMetrics = std::array<int, MetricCount>;

/// A parameter counts once for each input on the path that carries it, and a variable once.
PathMetrics metricsOf(const Model& model, std::span<const int> path);

} // namespace pathfront::inline generate
