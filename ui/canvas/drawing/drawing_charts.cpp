// The part of Drawing that nests states, and makes room for what then grows.

#include "core/edit/blocks.h"
#include "core/edit/ends.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"
#include "core/edit/nesting.h"
#include "core/model/input_error.h"
#include "ui/canvas/drawing/drawing.h"
#include "ui/canvas/drawing/grip.h"
#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/layout/moving.h"
#include "ui/diagram/layout/room.h"
#include <ranges>

namespace pathfront::inline canvas {

void Drawing::makeRoom(const Draft& draft, Placement& placement, const std::set<ElementId>& states) const {
    Diagram diagram = source_.diagramOf(draft.tree(), placement);
    // Each takes time linear in the diagram. The containers around the others are most likely among those of these.
    constexpr int kMostStates = 40;
    for (const ElementId state : std::views::take(states, kMostStates)) {
        if (const ElementId shown = diagram.content().shownAs(state)) {
            diagram.place(madeRoom(diagram, shown));
        }
    }
    placement = diagram.placement();
}

void Drawing::makeRoomForGrowth(const Draft& draft, Placement& placement) const {
    const Diagram& before = *source_.diagram();
    if (before.content().isChart) {
        placement.update(madeRoomForGrowth(before, source_.diagramOf(draft.tree(), placement)));
    }
}

void Drawing::makeRoomOutside(const Draft& draft, Placement& placement) const {
    if (const DiagramContent& shown = source_.diagram()->content(); shown.opened != 0) {
        const auto whole = std::make_shared<const DiagramContent>(readContent(draft.tree(), shown.mode, shown));
        fitInUnplaced(*whole, placement);
        placement.update(madeRoom(Diagram(whole, placement), shown.opened));
    }
}

void Drawing::routeAnew(const Draft& draft, Placement& placement, const std::set<ElementId>& states) const {
    const Diagram diagram = source_.diagramOf(draft.tree(), placement);
    const DiagramContent& content = diagram.content();
    const std::set<ElementId> inside = withInnerStates(content, states);
    std::set<ElementId> joining;
    for (const TransitionContent& edge : content.transitions) {
        if (inside.contains(content.states[edge.source].id) != inside.contains(content.states[edge.target].id)) {
            joining.insert(edge.id);
        }
    }
    placement.update(rerouted(diagram, joining));
}

void Drawing::placeEmptied(const Draft& draft, Placement& placement) const {
    const Diagram& shown = *source_.diagram();
    for (const StateContent& state : shown.content().states) {
        if (state.isContainer() && draft.tree().find(state.id) != nullptr && statesIn(draft.tree(), state.id).empty()) {
            placement.centres[state.id] = shown.boxOf(state.id)->center();
        }
    }
}

void Drawing::changeCollapsed(Draft& draft, Placement& placement, ElementId state, bool collapsed) const {
    const StateContent* shown = source_.diagram()->content().state(state);
    if (shown != nullptr && shown->collapsed != collapsed) {
        const QPointF centre = source_.diagram()->boxOf(state)->center();
        storeLayout(draft, {.places = {{state, {centre.x(), centre.y()}}}, .collapsed = {{state, collapsed}}});
        placement.update(source_.refitted(draft.tree(), state));
        placement = source_.diagramOf(draft.tree(), placement).placement();
    }
}

QString Drawing::addTarget(ElementId transition, const std::string& state) {
    return edit(tr("Add Target"), [&](Draft& draft, Placement& placement) {
        TransitionEnds ends = endsOf(*draft.entry(transition).declaration);
        if (findDeclared(draft.tree(), DeclarationKind::State, state) == nullptr) {
            throw InputError(tr("No state has that name.").toStdString());
        }
        if (std::ranges::count(ends.targets, state, &TransitionEnds::Target::state) == 0) {
            ends.targets.push_back({state});
            setEnds(draft, transition, ends);
            placement.routes[transition] = {};
            makeRoomForLabel(draft, placement, transition);
        }
        return std::set<ElementId>();
    });
}

QString Drawing::addStateInside(ElementId state) {
    return edit(tr("Add State"), [&](Draft& draft, Placement& placement) {
        changeCollapsed(draft, placement, state, false);
        std::set added{pathfront::addState(draft, state)};
        makeRoom(draft, placement, added);
        return added;
    });
}

QString Drawing::addRegion(ElementId state) {
    return edit(tr("Add Region"), [&](Draft& draft, Placement& placement) {
        changeCollapsed(draft, placement, state, false);
        std::set added{pathfront::addRegion(draft, state)};
        makeRoom(draft, placement, added);
        return added;
    });
}

QString Drawing::dropSelected(const Placement& change, ElementId parent) {
    return edit(parent == 0
                    ? tr("Move Out")
                    : tr("Move into %1").arg(QString::fromStdString((*document_.syntax()->find(parent))->name.text)),
                [&](Draft& draft, Placement& placement) {
                    changeCollapsed(draft, placement, parent, false);
                    const std::vector<ElementId> outermost = outermostStates(draft.tree(), selected());
                    const std::set<ElementId> moved(outermost.begin(), outermost.end());
                    placement.update(change);
                    moveStates(draft, moved, parent);
                    placeEmptied(draft, placement);
                    routeAnew(draft, placement, moved);
                    makeRoom(draft, placement, moved);
                    routeAnew(draft, placement, moved);
                    return std::set<ElementId>();
                });
}

QString Drawing::moveSelectedInto(ElementId parent) {
    constexpr double kGap = 60;
    const Diagram& diagram = *source_.diagram();
    const DiagramContent& content = diagram.content();
    const std::vector<ElementId> moved = outermostStates(*document_.syntax(), selected());
    QRectF from;
    for (const ElementId state : moved) {
        from |= *diagram.boxOf(state);
    }
    const StateContent* holder = content.state(content.shownAs(parent));
    if (holder != nullptr && holder->tiled) {
        holder = &content.states[holder->children.front()];
    }
    QRectF others;
    for (const int child : holder != nullptr ? holder->children : content.childrenOf(-1)) {
        others |= diagram.extentOf(child);
    }
    const QPointF to = others.isNull() ? diagram.boxOf(holder->id)->center()
                                       : QPointF(others.right() + kGap + from.width() / 2, others.center().y());
    return dropSelected(shiftedElements(diagram, {moved.begin(), moved.end()}, to - from.center()), parent);
}

QString Drawing::groupSelected() {
    return edit(tr("Group"), [&](Draft& draft, Placement& placement) {
        std::set group{groupStates(draft, selected())};
        makeRoom(draft, placement, group);
        return group;
    });
}

QString Drawing::ungroup(ElementId state) {
    return edit(tr("Ungroup"), [&](Draft& draft, Placement& placement) {
        changeCollapsed(draft, placement, state, false);
        const std::vector<ElementId> inner = pathfront::ungroup(draft, state);
        std::set<ElementId> freed(inner.begin(), inner.end());
        placement = source_.diagramOf(draft.tree(), placement).placement();
        routeAnew(draft, placement, freed);
        return freed;
    });
}

QString Drawing::setCollapsed(ElementId state, bool collapsed) {
    return edit(collapsed ? tr("Collapse") : tr("Expand"), [&](Draft& draft, Placement& placement) {
        changeCollapsed(draft, placement, state, collapsed);
        return std::set<ElementId>();
    });
}

QString Drawing::setChoice(ElementId state, bool choice) {
    return document_.edit(choice ? tr("Make a Choice") : tr("Make a Plain State"),
                          [&](Draft& draft) { pathfront::setChoice(draft, state, choice); });
}

QString Drawing::setStateAction(ElementId state, ActionMoment moment, const std::string& code) {
    return edit(moment == ActionMoment::Entry ? tr("Edit Entry Action") : tr("Edit Exit Action"),
                [&](Draft& draft, Placement& placement) {
                    if (code != stateActionOf(draft.tree(), state, moment)) {
                        pathfront::setStateAction(draft, state, moment, code);
                        makeRoom(draft, placement, {state});
                    }
                    return std::set<ElementId>();
                });
}

} // namespace pathfront::inline canvas
