#include "core/analysis/dependence/data_dependence.h"

#include "core/analysis/dependence/skeleton.h"
#include "core/analysis/graph.h"

#include <algorithm>
#include <iterator>
#include <queue>

namespace pathfront::inline analysis {
namespace {

constexpr int kEverywhere = -1; ///< as the region of a write that reaches all its readers

} // namespace

DataDependence::DataDependence(const Model& model)
    : effects_(declaredEffectsOf(model)), writers_(model.variables.size()) {
    const int count = static_cast<int>(effects_.size());
    const Skeleton skeleton = flowSkeletonOf(model.written());
    const std::vector<int> region = componentLeaders(skeleton.graph([&](const Skeleton::Edge& edge) {
        return edge.transition < 0 || effects_[edge.transition].overwrites.empty();
    }));
    entering_.resize(skeleton.nodes);
    for (const auto [source, target, transition] : skeleton.edges) {
        if (region[source] != region[target]) {
            entering_[region[target]].push_back({region[source], transition});
        }
    }
    for (int index = 0; index < count; ++index) {
        const int to = region[skeleton.edges[index].target];
        sourceRegion_.push_back(region[skeleton.edges[index].source]);
        for (const int variable : effects_[index].writes) {
            writers_[variable].push_back({to, index});
        }
    }
    // Nothing can overwrite an only writer's value, so any way from it to a reader will do.
    const std::vector<int> component = componentLeaders(skeleton.graph());
    std::vector<bool> needsWalk(writers_.size());
    for (int index = 0; index < count; ++index) {
        for (const int variable : effects_[index].reads) {
            const std::vector<Link>& writers = writers_[variable];
            if (writers.size() != 1 || component[writers.front().region] != component[sourceRegion_[index]]) {
                needsWalk[variable] = true;
            }
        }
    }
    for (std::size_t variable = 0; variable < writers_.size(); ++variable) {
        std::ranges::sort(writers_[variable], {}, &Link::region);
        if (writers_[variable].size() == 1 && !needsWalk[variable]) {
            writers_[variable].front().region = kEverywhere;
        }
    }
}

std::vector<int> DataDependence::variablesBetween(int writer, int reader) const {
    std::vector<int> variables;
    std::ranges::set_intersection(effects_[writer].writes, effects_[reader].reads, std::back_inserter(variables));
    return variables;
}

std::vector<int> DataDependence::Walk::newWritersFor(int reader) {
    std::vector<int> found;
    for (const int variable : data_.effects_[reader].reads) {
        follow(variable, data_.sourceRegion_[reader], found);
    }
    return found;
}

void DataDependence::Walk::follow(int variable, int start, std::vector<int>& found) {
    const std::vector<Link>& writers = data_.writers_[variable];
    Progress& progress = progress_[variable];
    if (progress.found == writers.size()) {
        return;
    }
    if (writers.front().region == kEverywhere) {
        found.push_back(writers.front().transition);
        ++progress.found;
        return;
    }
    progress.entered.resize(data_.entering_.size());
    std::queue<int> pending;
    const auto enter = [&](int region) {
        if (!progress.entered[region]) {
            progress.entered[region] = true;
            pending.push(region);
        }
    };
    enter(start);
    // Breadth first, since the last writer is likely to be near.
    for (; !pending.empty(); pending.pop()) {
        const int region = pending.front();
        auto writer = std::ranges::lower_bound(writers, region, {}, &Link::region);
        for (; writer != writers.end() && writer->region == region; ++writer) {
            found.push_back(writer->transition);
            ++progress.found;
        }
        if (progress.found == writers.size()) {
            progress.entered = std::vector<bool>();
            return;
        }
        for (const Link& link : data_.entering_[region]) {
            if (link.transition < 0 ||
                !std::ranges::binary_search(data_.effects_[link.transition].overwrites, variable)) {
                enter(link.region);
            }
        }
    }
}

} // namespace pathfront::inline analysis
