#pragma once

#include "core/model/syntax/syntax_tree.h"
#include "ui/diagram/painting/label.h"

#include <QRectF>

#include <unordered_map>

namespace pathfront::inline diagram {

constexpr QSizeF smallestState(84, 40);
constexpr double stateRadius = 10;
/// How far a self-loop stands out from its state, up to its label.
constexpr double loopReach = 26;
/// The initial mark's dot, from its state's top left corner.
constexpr QPointF initialDotOffset(-17, -17);
constexpr double initialDotRadius = 5.5;

struct StateContent {
    ElementId id = 0;
    QString name;
    QString caption; ///< the name, shortened to fit
    bool initial = false;
    bool final = false;
    QSizeF size;      ///< tall enough to carry its self-loops down its sides
    QRectF footprint; ///< with self-loops, their labels and the initial mark; the centre is at (0, 0)
    bool loopsLeft = false;
    bool loopsRight = false;
    std::vector<int> transitions; ///< all that start or end here
};

/// One declaration. If it has several sources, its label names them and hangs beside one state like a self-loop's: the
/// target or, if it stays, the first source. `source` and `target` are then both that state.
struct TransitionContent {
    ElementId id = 0;
    int source = 0;
    int target = 0;
    LabelText text;
    Label label;
    /// A self-loop's place on its state's left or right side, from the centre.
    QPointF loopFoot;
    /// How far from the middle the label lies when all between the same two states stand in a row, or in a column.
    QPointF lane;
    bool stays = false;
    bool anySource = false;
    std::vector<int> sources; ///< if several are listed

    bool isLoop() const { return source == target; }

    bool hasSeveralSources() const { return anySource || !sources.empty(); }

    /// Drawn as one straight line between its label and a state, and never bent.
    bool isStub() const { return stays || hasSeveralSources(); }
};

/// What a diagram shows and how large each thing is, but not where.
struct DiagramContent {
    LabelMode mode = LabelMode::Whole;
    std::vector<StateContent> states;
    std::vector<TransitionContent> transitions;
    std::unordered_map<ElementId, int> stateIndex;
    std::unordered_map<ElementId, int> transitionIndex;

    /// Null if the element is no state of the diagram.
    const StateContent* state(ElementId element) const;
    const TransitionContent* transition(ElementId element) const;
    bool leaves(const TransitionContent& transition, int state) const;
};

/// Needs only syntax, so a model with errors still has a diagram. A transition is left out if an end is no state.
/// Text that reads as it did in `earlier` is not measured again.
DiagramContent readContent(const SyntaxTree& tree, LabelMode mode, const DiagramContent& earlier = {});

/// The centre of a self-loop's label, from its state's centre.
QPointF loopLabelOffset(const TransitionContent& loop);

/// "A → B", "from A, B → C" or "stays in A".
QString endsText(const DiagramContent& content, const TransitionContent& transition);

/// Rich text with all that an element says; empty for an id that is not in the diagram.
QString toolTipOf(const DiagramContent& content, ElementId element);

} // namespace pathfront::inline diagram
