#include "core/io/paths_file.h"

#include "core/generate/paths/metrics.h"
#include "core/io/json.h"

#include <nlohmann/json.hpp>

namespace pathfront::inline io {

void PathsText::add(const Model& model, const TransitionPath& path) {
    Json entry{{"path", Json::array()}};
    for (const int transition : path) {
        entry["path"].push_back(model.transitions[transition].name);
    }
    const PathMetrics metrics = metricsOf(model, path);
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        entry[kMetricNames.at(i).name] = metrics.at(i);
    }
    lines_ += (lines_.empty() ? "\n  " : ",\n  ") + printJson(entry);
}

} // namespace pathfront::inline io
