#include "core/analysis/dependence/control_dependence.h"

namespace pathfront::inline analysis {

ControlDependence::ControlDependence(const Skeleton& skeleton, ControlKind kind)
    : postdominance_(skeleton.graph(), kind), place_(skeleton.edges.size()), sources_(2 * place_.size()) {
    const int count = static_cast<int>(place_.size());
    Graph arriving(skeleton.nodes + 2); // ranks count from 1, and one more ends the last range
    for (int edge = 0; edge < count; ++edge) {
        arriving[postdominance_.rank[skeleton.edges[edge].target]].push_back(edge);
    }
    for (const std::vector<int>& edges : arriving) {
        firstOfRank_.push_back(static_cast<int>(byTarget_.size()));
        byTarget_.insert(byTarget_.end(), edges.begin(), edges.end());
    }
    for (int place = 0; place < count; ++place) {
        const int source = postdominance_.rank[skeleton.edges[byTarget_[place]].source];
        place_[byTarget_[place]] = place;
        sources_[count + place] = {source, source};
    }
    for (int node = count - 1; node > 0; --node) {
        sources_[node] = sources_[2 * node].joined(sources_[2 * node + 1]);
    }
}

std::vector<int> ControlDependence::controllersOf(int node) const {
    const RankRange bound = postdominance_.boundFor[node];
    std::vector<int> found;
    std::size_t begin = place_.size() + firstOfRank_[bound.low];
    std::size_t end = place_.size() + firstOfRank_[bound.high + 1];
    for (; begin < end; begin /= 2, end /= 2) {
        if (begin % 2 == 1) {
            collect(begin++, bound, found);
        }
        if (end % 2 == 1) {
            collect(--end, bound, found);
        }
    }
    return found;
}

void ControlDependence::forget(int edge) {
    std::size_t node = place_.size() + place_[edge];
    sources_[node] = {};
    for (node /= 2; node > 0; node /= 2) {
        sources_[node] = sources_[2 * node].joined(sources_[2 * node + 1]);
    }
}

void ControlDependence::collect(std::size_t node, RankRange bound, std::vector<int>& found) const {
    if (bound.contains(sources_[node])) {
        return;
    }
    if (node >= place_.size()) {
        found.push_back(byTarget_[node - place_.size()]);
    } else {
        collect(2 * node, bound, found);
        collect(2 * node + 1, bound, found);
    }
}

} // namespace pathfront::inline analysis
