#include "ui/diagram/layout/arrange.h"

#include "ui/diagram/layout/bundles.h"
#include "ui/diagram/layout/fitting.h"
#include "ui/diagram/layout/level.h"
#include "ui/diagram/layout/moving.h"
#include "ui/diagram/layout/nesting.h"

#include <algorithm>

namespace pathfront::inline diagram {
namespace {

bool hasContainers(const DiagramContent& content) {
    return std::ranges::any_of(content.states, &StateContent::isContainer);
}

/// A diagram that does not own its content, for use within one call.
Diagram borrowing(const DiagramContent& content, Placement placement) {
    return {std::shared_ptr<const DiagramContent>(std::shared_ptr<void>(), &content), std::move(placement)};
}

bool placesAll(const DiagramContent& content, const Placement& placement) {
    return std::ranges::all_of(content.states, [&](const StateContent& state) {
        return state.isContainer() || placement.centres.contains(state.id);
    });
}

} // namespace

Arrangement autoLayout(const DiagramContent& content, const ArrangeOptions& options, const std::stop_token& stop) {
    if (!content.isChart) {
        return arrangeLevel(content, options, stop);
    }
    const Bundles bundles(content);
    Diagram diagram(bundles.content(), {});
    QString message = arrangeInside(diagram, -1, options, Ranker::Graphviz, stop);
    return {bundles.unbundled(diagram.placement()), std::move(message)};
}

Arrangement completeLayout(const DiagramContent& content, Placement known, const ArrangeOptions& options,
                           const std::stop_token& stop) {
    const auto isKnown = [&](const StateContent& state) { return known.centres.contains(state.id); };
    const auto count = std::ranges::count_if(content.states, isKnown);
    if (count == 0) {
        return autoLayout(content, options, stop);
    }
    if (placesAll(content, known)) {
        return {std::move(known), {}};
    }
    if (!hasContainers(content)) {
        fitInFlat(content, known);
        return {std::move(known), {}};
    }
    if (count == 1) {
        // One position, such as a collapsed state needs, says only where the whole picture lies.
        Arrangement arrangement = autoLayout(content, options, stop);
        const Diagram diagram = borrowing(content, arrangement.placement);
        const ElementId anchor = std::ranges::find_if(content.states, isKnown)->id;
        arrangement.placement.update(
            shiftedContent(diagram, -1, known.centres.at(anchor) - diagram.boxOf(anchor)->center()));
        known.update(arrangement.placement);
        return {std::move(known), arrangement.fallbackMessage};
    }
    Diagram diagram = borrowing(content, known);
    QString message = fitInNested(diagram, known, options, Ranker::Graphviz, stop);
    return {diagram.placement(), std::move(message)};
}

void fitInUnplaced(const DiagramContent& content, Placement& placement) {
    if (placesAll(content, placement)) {
        return;
    }
    if (hasContainers(content)) {
        Diagram diagram = borrowing(content, placement);
        fitInNested(diagram, placement, {}, Ranker::Plain, {});
        placement = diagram.placement();
    } else {
        fitInFlat(content, placement);
    }
}

} // namespace pathfront::inline diagram
