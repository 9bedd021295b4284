#pragma once

#include "ui/diagram/painting/diagram.h"

namespace pathfront::inline canvas {

/// Where things were last shown, for as long as the text does not say: a file may have no layout, and a line that is
/// being typed may not parse. Elements are known by id, or else by name.
class PlacementMemory {
public:
    /// What the tree stores, and what is remembered of the rest. States that are new have no place.
    Placement recall(const SyntaxTree& tree);
    void remember(const Diagram& diagram);
    /// If this very text comes back, as it does on undoing, so does all that is remembered now.
    void keepFor(const SyntaxTree& tree);

private:
    struct RememberedRoute {
        EdgeRoute route;
        QPointF from; ///< a route holds only between these two centres
        QPointF to;
    };

    template <typename Value>
    struct Register {
        std::unordered_map<ElementId, Value> byId;
        std::unordered_map<std::string, Value> byName;

        void put(ElementId id, const QString& name, const Value& value) {
            byId[id] = byName[name.toStdString()] = value;
        }

        const Value* find(const SyntaxTree::Entry& entry) const {
            if (const auto known = byId.find(entry.id); known != byId.end()) {
                return &known->second;
            }
            const auto named = byName.find(entry->name.text);
            return named == byName.end() ? nullptr : &named->second;
        }
    };

    struct Picture {
        Register<QPointF> centres;
        Register<RememberedRoute> courses;
    };

    Picture latest_;
    std::unordered_map<std::size_t, Picture> kept_;       ///< by the hash of a text
    std::unordered_map<ElementId, std::string> storedAs_; ///< the name that a transition's route was last found under
};

} // namespace pathfront::inline canvas
