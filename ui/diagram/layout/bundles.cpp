#include "ui/diagram/layout/bundles.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pathfront::inline diagram {

Bundles::Bundles(const DiagramContent& content) {
    constexpr std::size_t smallestBundle = 3;
    std::map<std::tuple<int, int, History>, std::vector<int>> alike;
    for (int i = 0; i < std::ssize(content.transitions); ++i) {
        if (const TransitionContent& edge = content.transitions[i]; !edge.isLoop() && edge.moreTargets.empty()) {
            alike[{edge.source, edge.target, edge.history}].push_back(i);
        }
    }
    DiagramContent fewer = content;
    std::vector<int> indices(content.transitions.size()); // in `fewer`; -1 for those that go
    for (const auto& [ends, transitions] : alike) {
        if (transitions.size() >= smallestBundle) {
            fewer.transitions[transitions.front()].label.size = addBundle(content, transitions);
            std::for_each(transitions.begin() + 1, transitions.end(), [&](int index) { indices[index] = -1; });
        }
    }
    std::vector<TransitionContent> all = std::exchange(fewer.transitions, {});
    fewer.transitionIndex.clear();
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (indices[i] == 0) {
            indices[i] = fewer.transitionIndex[all[i].id] = static_cast<int>(fewer.transitions.size());
            fewer.transitions.push_back(std::move(all[i]));
        }
    }
    for (StateContent& state : fewer.states) {
        for (std::vector<int>* list : {&state.transitions, &state.inner, &state.crossing}) {
            std::ranges::transform(*list, list->begin(), [&](int index) { return indices[index]; });
            std::erase(*list, -1);
        }
    }
    content_ = std::make_shared<const DiagramContent>(std::move(fewer));
}

/// Sets the labels in columns of about equal height, and returns the size of the block.
QSizeF Bundles::addBundle(const DiagramContent& content, const std::vector<int>& transitions) {
    constexpr double gap = 3;
    constexpr double tallestSingleColumn = 220;
    double height = 0;
    for (const int index : transitions) {
        height += content.transitions[index].label.size.height() + gap;
    }
    const auto columns = static_cast<std::size_t>(std::max(1.0, std::round(std::sqrt(height / tallestSingleColumn))));
    const std::size_t rows = (transitions.size() + columns - 1) / columns;
    std::vector<Member>& members = bundles_.emplace_back();
    QRectF block;
    for (std::size_t first = 0; first < transitions.size(); first += rows) {
        const std::size_t end = std::min(first + rows, transitions.size());
        double width = 0;
        for (std::size_t i = first; i < end; ++i) {
            width = std::max(width, content.transitions[transitions[i]].label.size.width());
        }
        QPointF next(first == 0 ? 0 : block.right() + gap, 0);
        for (std::size_t i = first; i < end; ++i) {
            const TransitionContent& member = content.transitions[transitions[i]];
            const QRectF cell(next, QSizeF(width, member.label.size.height()));
            members.push_back({member.id, cell.center()});
            block |= cell;
            next.setY(cell.bottom() + gap);
        }
    }
    for (Member& member : members) {
        member.offset -= block.center();
    }
    return block.size();
}

Placement Bundles::unbundled(Placement placement) const {
    for (const std::vector<Member>& members : bundles_) {
        if (const auto first = placement.routes.find(members.front().id);
            first != placement.routes.end() && first->second.label) {
            const EdgeRoute shared = first->second;
            for (const Member& member : members) {
                placement.routes[member.id] = {shared.via, *shared.label + member.offset};
            }
        }
    }
    return placement;
}

} // namespace pathfront::inline diagram
