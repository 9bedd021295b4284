#pragma once

#include "core/io/identifiers.h"

namespace pathfront::inline io {

/// What a model's parts are called in GraphWalker: both in the converted model and in the walks through it.
struct WalkerNames {
    /// The model is as written.
    explicit WalkerNames(const Model& model);

    /// Empty for a transition that fires by itself.
    std::string edgeName(const Transition& transition) const;

    std::string modelName;
    std::string modelId;
    std::vector<std::string> vertexNames;
    std::vector<std::string> vertexIds;
    std::vector<std::string> edgeIds;
    std::vector<std::string> events; ///< by input
    std::map<std::int64_t, std::string> deadlines;
};

} // namespace pathfront::inline io
