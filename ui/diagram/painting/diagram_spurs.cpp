// The lines of a Diagram that no layout section stores: the branches of forks, and the transitions that cross the
// border of a state that is opened alone.

#include "ui/diagram/painting/diagram.h"
#include "ui/diagram/painting/grid_router.h"

#include <algorithm>

namespace pathfront::inline diagram {

/// In a column on each side of the opened state, as near as they can be to their states.
void Diagram::placeOutsideLabels() {
    constexpr double gap = 10;
    constexpr double distance = 56;
    if (content_->opened == 0) {
        return;
    }
    const QRectF around = extentOf(0);
    std::vector<int> outside;
    for (int i = 0; i < std::ssize(edges_); ++i) {
        if (content_->transitions[i].outside && isPlaced(content_->transitions[i])) {
            outside.push_back(i);
        }
    }
    const auto centreOf = [this](int i) { return states_[content_->transitions[i].source].center(); };
    std::ranges::stable_sort(outside, {}, [&](int i) { return centreOf(i).y(); });
    double filledLeft = around.top();
    double filledRight = around.top();
    for (const int i : outside) {
        const TransitionContent& edge = content_->transitions[i];
        const double offset = centreOf(i).x() - states_[0].center().x();
        const bool left = std::abs(offset) > states_[0].width() / 6 ? offset < 0 : !edge.leadsOut;
        double& filled = left ? filledLeft : filledRight;
        const QSizeF size = edge.label.size;
        const QPointF corner(left ? around.left() - distance - size.width() : around.right() + distance,
                             std::max(filled, centreOf(i).y() - size.height() / 2));
        edges_[i].label = {corner, size};
        filled = edges_[i].label.bottom() + gap;
    }
}

void Diagram::routeSpurs() {
    // This runs after each edit, so lines beyond the budget stay straight.
    constexpr int budget = 300'000;
    constexpr double leeway = 120;
    std::set<int> spurred;
    QRectF area;
    for (int i = 0; i < std::ssize(edges_); ++i) {
        const TransitionContent& edge = content_->transitions[i];
        if (isPlaced(edge) && (edge.outside || !edge.moreTargets.empty())) {
            spurred.insert(i);
            area |= edges_[i].bounds | extentOf(edge.outerTarget);
        }
    }
    if (spurred.empty()) {
        return;
    }
    GridRouter router(*this, -1, grown(area, leeway), budget);
    for (int i = 0; i < std::ssize(edges_); ++i) {
        if (isPlaced(content_->transitions[i]) && !content_->transitions[i].outside) {
            router.addEdge(edges_[i]);
        }
    }
    for (const int i : spurred) {
        const TransitionContent& edge = content_->transitions[i];
        const GridRouter::End label{edges_[i].label};
        if (edge.outside) {
            const GridRouter::End state{states_[edge.source], edge.source, false, edge.history != History::None};
            router.allow({edge.source}, -1);
            const GridRouter::Way way = edge.leadsOut ? router.find(state, label) : router.find(label, state);
            std::vector<EdgeShape> branches = std::move(edges_[i].branches);
            edges_[i] = shapeOf(edge, {way.via, label.box.center()});
            edges_[i].branches = std::move(branches);
            router.addEdge(edges_[i]);
        }
        for (std::size_t branch = 0; branch < edge.moreTargets.size(); ++branch) {
            const ForkTarget target = edge.moreTargets[branch];
            if (isPlaced(target.state)) {
                router.allow({edge.source, edge.target, target.state}, -1);
                setBranch(
                    i, branch,
                    router.find(label, {states_[target.state], target.state, false, target.history != History::None})
                        .via);
                router.addEdge(edges_[i].branches[branch]);
            }
        }
    }
}

} // namespace pathfront::inline diagram
