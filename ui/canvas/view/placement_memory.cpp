#include "ui/canvas/view/placement_memory.h"

#include <unordered_set>

namespace pathfront::inline canvas {

namespace {

std::unordered_set<ElementId> openContainersOf(const SyntaxTree& tree) {
    std::unordered_set<ElementId> containers;
    std::unordered_map<std::string_view, ElementId> blocks;
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->kind == DeclarationKind::State) {
            containers.insert(entry.parent);
            if (!entry->opening.empty()) {
                blocks.emplace(entry->name.text, entry.id);
            }
        } else if (entry->collapsed && blocks.contains(entry->name.text)) {
            containers.erase(blocks[entry->name.text]);
        }
    }
    return containers;
}

} // namespace

Placement PlacementMemory::recall(const SyntaxTree& tree) {
    if (const auto kept = kept_.find(std::hash<std::string>()(tree.text())); kept != kept_.end()) {
        latest_ = kept->second;
    }

    struct End {
        QPointF centre;
        bool stored = false;
    };

    Placement placement = storedPlacement(tree);
    std::unordered_map<std::string_view, End> ends;
    std::unordered_set<std::string_view> routeLines;
    const std::unordered_set<ElementId> containers = openContainersOf(tree);
    const bool anyStored = !placement.centres.empty();
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->kind == DeclarationKind::Route) {
            routeLines.insert(entry->name.text);
        } else if (const QPointF* shown = containers.contains(entry.id) ? latest_.centres.find(entry) : nullptr) {
            // Its box follows from what it holds, so a line for it says nothing about where its transitions end.
            ends.emplace(entry->name.text, End{*shown, anyStored});
            // It counts only if nothing inside has a place, as when a state gets its first child.
            placement.centres.try_emplace(entry.id, *shown);
        } else if (entry->kind == DeclarationKind::State && entry->name) {
            const bool stored = placement.centres.contains(entry.id);
            // A second state of the same name must not take the first one's place.
            const bool twin = ends.contains(entry->name.text) && !latest_.centres.byId.contains(entry.id);
            if (const QPointF* known = latest_.centres.find(entry); stored || (known && !twin)) {
                const QPointF centre = stored ? placement.centres[entry.id] : placement.centres[entry.id] = *known;
                ends.emplace(entry->name.text, End{centre, stored});
            }
        }
    }
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->kind != DeclarationKind::Transition) {
            continue;
        }
        if (placement.routes.contains(entry.id)) {
            storedAs_[entry.id] = entry->name.text;
            continue;
        }
        const RememberedRoute* known = latest_.courses.find(entry);
        const auto from = ends.find(entry->source.text);
        const auto to = ends.find(entry->target.text);
        if (!known || from == ends.end() || to == ends.end() || known->from != from->second.centre ||
            known->to != to->second.centre) {
            continue;
        }
        // Between stored states, having no route is a choice, unless its line is only out of step.
        const auto name = storedAs_.find(entry.id);
        if (!from->second.stored || !to->second.stored ||
            (name != storedAs_.end() && routeLines.contains(name->second))) {
            placement.routes[entry.id] = known->route;
        }
    }
    return placement;
}

void PlacementMemory::remember(const Diagram& diagram) {
    const DiagramContent& content = diagram.content();
    const auto centreOf = [&](int state) {
        const StateContent& shown = content.states[state];
        return shown.isContainer() ? diagram.states()[state].center() : diagram.placement().centres.at(shown.id);
    };
    for (int i = 0; i < std::ssize(content.states); ++i) {
        latest_.centres.put(content.states[i].id, content.states[i].name, centreOf(i));
    }
    for (const TransitionContent& edge : content.transitions) {
        if (edge.outside) {
            continue;
        }
        latest_.courses.put(edge.id, edge.text.name,
                            {diagram.routeOf(edge.id), centreOf(edge.source), centreOf(edge.target)});
    }
}

void PlacementMemory::keepFor(const SyntaxTree& tree) {
    kept_[std::hash<std::string>()(tree.text())] = latest_;
}

} // namespace pathfront::inline canvas
