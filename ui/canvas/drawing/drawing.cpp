#include "ui/canvas/drawing/drawing.h"

#include "core/edit/blocks.h"
#include "core/edit/clipboard.h"
#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/graph_edits.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"
#include "core/edit/nesting.h"
#include "core/model/input_error.h"
#include "ui/canvas/drawing/grip.h"
#include "ui/diagram/layout/moving.h"
#include "ui/diagram/layout/room.h"

namespace pathfront::inline canvas {
namespace {

using Elements = std::set<ElementId>;

Point modelPoint(QPointF point) {
    return {point.x(), point.y()};
}

/// Writes only what the text does not say already.
void storePlacement(Draft& draft, const Placement& placement) {
    Placement stored = storedPlacement(draft.tree());
    LayoutChange change;
    for (const auto& [id, centre] : placement.centres) {
        if (!stored.centres.contains(id) || stored.centres[id] != centre) {
            change.places[id] = modelPoint(centre);
        }
    }
    for (const auto& [id, route] : placement.routes) {
        if (stored.routes[id] != route) {
            StoredRoute& line = change.routes[id];
            std::ranges::transform(route.via, std::back_inserter(line.via), modelPoint);
            line.label = route.label ? std::optional(modelPoint(*route.label)) : std::nullopt;
        }
    }
    storeLayout(draft, change);
}

} // namespace

ElementId Drawing::chosenState(Draft& draft, Placement& placement, const StateChoice& choice, ElementId beside) const {
    if (const auto* existing = std::get_if<ElementId>(&choice)) {
        return *existing;
    }
    const auto* name = std::get_if<std::string>(&choice);
    if (const auto* named = name ? findDeclared(draft.tree(), DeclarationKind::State, *name) : nullptr) {
        return named->id;
    }
    const ElementId parent = name ? levelOf(source_.diagram()->content(), beside) : std::get<NewState>(choice).parent;
    const ElementId state = pathfront::addState(draft, parent);
    if (name) {
        pathfront::rename(draft, state, *name);
    } else {
        placement.centres[state] = std::get<NewState>(choice).centre;
    }
    if (parent != 0) {
        makeRoom(draft, placement, {state});
    }
    return state;
}

QString Drawing::edit(const QString& description, const std::function<Elements(Draft&, Placement&)>& change,
                      int series) {
    Elements added;
    const QString refusal = document_.edit(
        description,
        [&](Draft& draft) {
            const Placement& shown = source_.diagram()->placement();
            Placement placement = shown;
            added = change(draft, placement);
            if (placement != shown) {
                makeRoomOutside(draft, placement);
                if (storedPlacement(*document_.syntax()) != shown) {
                    source_.keepPicture();
                }
                storePlacement(draft, placement);
            }
        },
        series);
    if (refusal.isEmpty() && !added.empty()) {
        selection_.set(added);
    }
    return refusal;
}

void Drawing::makeRoomForLabel(const Draft& draft, Placement& placement, ElementId transition) const {
    Diagram diagram = source_.diagramOf(draft.tree(), placement);
    placement = diagram.placement();
    placement.update(clearedLabels(std::move(diagram), transition));
    if (const Diagram& before = *source_.diagram(); before.content().isChart) {
        placement.update(madeRoomForGrowth(before, source_.diagramOf(draft.tree(), placement), leastGap));
    }
}

QString Drawing::place(const QString& description, const Placement& change, int series) {
    return edit(
        description,
        [&](Draft& draft, Placement& placement) {
            placement.update(change);
            makeRoomForGrowth(draft, placement);
            return Elements();
        },
        series);
}

QString Drawing::placeAnew(const Placement& placement) {
    Placement change = placement;
    for (const auto& [id, route] : source_.diagram()->placement().routes) {
        change.routes.try_emplace(id);
    }
    return edit(tr("Auto Layout"), [&](Draft&, Placement& shown) {
        shown.update(change);
        return Elements();
    });
}

QString Drawing::addState(QPointF centre) {
    return edit(tr("Add State"), [&](Draft& draft, Placement& placement) {
        return Elements{chosenState(draft, placement, NewState{centre, levelAt(*source_.diagram(), centre)}, 0)};
    });
}

QString Drawing::addTransition(ElementId source, const StateChoice& target) {
    return edit(tr("Add Transition"), [&](Draft& draft, Placement& placement) {
        const ElementId transition =
            pathfront::addTransition(draft, source, chosenState(draft, placement, target, source));
        placement.routes[transition] = {};
        makeRoomForLabel(draft, placement, transition);
        return Elements{transition};
    });
}

QString Drawing::moveEnd(ElementId transition, bool atSource, const StateChoice& state) {
    return edit(tr("Reconnect"), [&](Draft& draft, Placement& placement) {
        const TransitionEnds before = endsOf(*draft.entry(transition).declaration);
        if (atSource && before.sources.size() != 1) {
            throw InputError(
                tr("This transition has several sources. Change them under From in the Edit tab.").toStdString());
        }
        const DiagramContent& content = source_.diagram()->content();
        const TransitionContent* drawn = content.transition(transition);
        const ElementId other = drawn == nullptr ? 0 : content.states[atSource ? drawn->target : drawn->source].id;
        const ElementId chosen = chosenState(draft, placement, state, other);
        const std::string name = draft.entry(chosen)->name.text;
        TransitionEnds ends = before;
        if (atSource) {
            ends.sources.front() = name;
        } else if (ends.targets.empty()) {
            ends.targets.push_back({name});
        } else if (ends.targets.front().state != name) {
            ends.targets.front() = {name};
        }
        if (ends != before) {
            setEnds(draft, transition, ends);
            placement.routes[transition] = {};
            makeRoomForLabel(draft, placement, transition);
        }
        return Elements();
    });
}

QString Drawing::setLabel(ElementId transition, const std::string& label) {
    return edit(tr("Edit Label"), [&](Draft& draft, Placement& placement) {
        if (label != labelOf(*draft.entry(transition).declaration)) {
            pathfront::setLabel(draft, transition, label);
            makeRoomForLabel(draft, placement, transition);
        }
        return Elements();
    });
}

QString Drawing::rename(ElementId element, const std::string& name) {
    return document_.edit(tr("Rename"), [&](Draft& draft) {
        if (name != draft.entry(element)->name.text) {
            pathfront::rename(draft, element, name);
        }
    });
}

QString Drawing::paste(const std::string& text, QPointF centre) {
    return pasteInto(text, centre, levelAt(*source_.diagram(), centre));
}

QString Drawing::duplicateSelected(QPointF centre) {
    constexpr double kGap = 60;
    const Diagram& diagram = *source_.diagram();
    for (const ElementId state : outermostStates(*document_.syntax(), selected())) {
        if (const QRectF box = *diagram.boxOf(state); box.contains(centre)) {
            return pasteInto(copyOfSelected(), box.center() + QPointF(box.width() + kGap, 0),
                             levelOf(diagram.content(), state));
        }
    }
    return paste(copyOfSelected(), centre);
}

QString Drawing::pasteInto(const std::string& text, QPointF centre, ElementId parent) {
    return edit(tr("Paste"), [&](Draft& draft, Placement& placement) {
        const std::vector<ElementId> added = pathfront::paste(draft, text, modelPoint(centre), parent);
        Elements pasted(added.begin(), added.end());
        Placement stored = storedPlacement(draft.tree());
        placement.centres.merge(stored.centres);
        placement.routes.merge(stored.routes);
        if (std::ranges::any_of(draft.tree().entries(), [](const auto& entry) { return entry.parent != 0; })) {
            const std::vector<ElementId> outermost = outermostStates(draft.tree(), pasted);
            makeRoom(draft, placement, {outermost.begin(), outermost.end()});
        }
        return pasted;
    });
}

Elements Drawing::selected() const {
    Elements drawn = selection_.elements();
    std::erase_if(drawn, [this](ElementId id) { return !source_.diagram() || !source_.diagram()->boxOf(id); });
    return drawn;
}

std::string Drawing::copyOfSelected() const {
    Draft draft(document_.syntax());
    storePlacement(draft, source_.diagram()->placement());
    return copyOf(draft.tree(), selected());
}

QString Drawing::removeSelected() {
    return edit(tr("Delete"), [this](Draft& draft, Placement& placement) {
        remove(draft, selected());
        placeEmptied(draft, placement);
        return Elements();
    });
}

QString Drawing::straightenSelected() {
    Placement change;
    for (const ElementId id : selected()) {
        if (source_.diagram()->placement().routes.contains(id)) {
            change.routes[id] = {};
        }
    }
    return place(tr("Straighten"), change);
}

QString Drawing::makeSelectedInitial() {
    return document_.edit(tr("Make Initial"), [this](Draft& draft) { setInitial(draft, selection_.single()); });
}

QString Drawing::setSelectedFinal(bool final) {
    return document_.edit(final ? tr("Make Final") : tr("Make Not Final"), [&](Draft& draft) {
        for (const ElementId id : selected()) {
            if (source_.diagram()->content().state(id)) {
                setFinal(draft, id, final);
            }
        }
    });
}

} // namespace pathfront::inline canvas
