#include "core/analysis/dependence/control_dependence.h"

namespace pathfront::inline analysis {

ControlDependence::ControlDependence(const Model& model, ControlKind kind)
    : postdominance_(stateGraph(model.written()), kind), place_(model.declaredTransitions()),
      sources_(2 * place_.size()) {
    const int count = static_cast<int>(place_.size());
    Graph arriving(model.states.size() + 2); // ranks count from 1, and one more ends the last range
    for (int transition = 0; transition < count; ++transition) {
        arriving[postdominance_.rank[model.transitions[transition].target]].push_back(transition);
    }
    for (const std::vector<int>& transitions : arriving) {
        firstOfRank_.push_back(static_cast<int>(byTarget_.size()));
        byTarget_.insert(byTarget_.end(), transitions.begin(), transitions.end());
    }
    for (int place = 0; place < count; ++place) {
        const int source = postdominance_.rank[model.transitions[byTarget_[place]].source];
        place_[byTarget_[place]] = place;
        sources_[count + place] = {source, source};
    }
    for (int node = count - 1; node > 0; --node) {
        sources_[node] = sources_[2 * node].joined(sources_[2 * node + 1]);
    }
}

std::vector<int> ControlDependence::controllersOf(int state) const {
    const RankRange bound = postdominance_.boundFor[state];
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

void ControlDependence::forget(int transition) {
    std::size_t node = place_.size() + place_[transition];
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
