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

/// The strip with the name of a container, a region, or a state that has entry or exit lines.
constexpr double titleHeight = 28;
constexpr double titleIndent = 12;
constexpr double historyRadius = 10;
constexpr double collapsedRegionMargin = 16;

/// States are in file order, so those inside one follow it.
struct StateContent {
    enum class Kind { Plain, Region, Choice };

    ElementId id = 0;
    QString name;
    QString caption; ///< the name, shortened to fit
    double captionWidth = 0;
    Kind kind = Kind::Plain;
    bool initial = false;
    bool final = false;
    QSizeF size;      ///< tall enough to carry its self-loops down its sides; a container may be larger
    QRectF footprint; ///< with self-loops, their labels and the initial mark; the centre is at (0, 0)
    bool loopsLeft = false;
    bool loopsRight = false;
    std::vector<int> transitions; ///< all that start or end here

    StateActions actions;
    Label actionLines;
    bool isMark = false; ///< a choice's diamond or a final state's bullseye, with the name beside it

    int parent = -1;
    int end = 0;               ///< one past the last state inside it, or past itself
    std::vector<int> children; ///< none while it is collapsed
    bool tiled = false;        ///< its children are regions, which share its box
    bool collapsed = false;
    int hiddenStates = 0;
    QSizeF header{0, 0};       ///< of a container or region: its name, actions and the labels listed under them
    double padding = 0;        ///< around what it holds; wider where more transitions must get in and out
    std::vector<int> inner;    ///< the transitions whose `level` it is
    std::vector<int> crossing; ///< the transitions that cross its border

    bool isContainer() const { return !children.empty(); }

    /// Whether other states lie on it, or may be put there.
    bool isArea() const { return isContainer() || (kind == Kind::Region && !collapsed); }
};

struct ForkTarget {
    int state = 0;
    History history = History::None;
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

    History history = History::None; ///< of `target`
    std::vector<ForkTarget> moreTargets;
    /// The innermost state inside which all of it lies, or -1.
    int level = -1;
    /// The children of `level` that are or hold its ends. An end that is `level` itself stands for itself.
    int outerSource = 0;
    int outerTarget = 0;
    /// If it is listed in its container's header: the centre of its label, from the top left corner.
    std::optional<QPointF> inHeader;
    /// One end is outside the state that is opened alone. `source` and `target` are both the other end.
    bool outside = false;
    bool leadsOut = false; ///< the end that is outside is its target

    bool isLoop() const { return source == target; }

    /// Whether it joins a container with a state inside it.
    bool isInward() const { return !isLoop() && (source == level || target == level); }

    /// Whether it does more than join two children of one state.
    bool crossesLevels() const { return !isLoop() && (isInward() || source != outerSource || target != outerTarget); }

    bool hasSeveralSources() const { return anySource || !sources.empty(); }

    /// Drawn as one straight line between its label and a state, and never bent.
    bool isStub() const { return stays || outside || hasSeveralSources(); }
};

/// What a diagram shows and how large each thing is, but not where.
struct DiagramContent {
    LabelMode mode = LabelMode::Whole;
    std::vector<StateContent> states;
    std::vector<TransitionContent> transitions;
    std::unordered_map<ElementId, int> stateIndex;
    std::unordered_map<ElementId, int> transitionIndex;
    bool isChart = false; ///< it has nested states, regions, choices, or entry or exit lines
    ElementId opened = 0; ///< the state that is shown alone, which is then the first
    /// The collapsed state that hides each state or transition inside it.
    std::unordered_map<ElementId, ElementId> hiddenBy;

    /// Null if the element is no state of the diagram.
    const StateContent* state(ElementId element) const;
    const TransitionContent* transition(ElementId element) const;
    bool leaves(const TransitionContent& transition, int state) const;
    /// The element if it is drawn, or else the collapsed state that hides it, or else 0.
    ElementId shownAs(ElementId element) const;

    /// Whether a state is `outer` or lies inside it. All lie within -1.
    bool isWithin(int state, int outer) const { return outer < 0 || (state >= outer && state < states[outer].end); }

    /// Of a state, or the states at the top level for -1.
    std::vector<int> childrenOf(int state) const;
};

/// Needs only syntax, so a model with errors still has a diagram. A transition is left out if an end is no state.
/// Text that reads as it did in `earlier` is not measured again.
/// If `opened` is a state that holds others, only it is shown, and not collapsed.
DiagramContent readContent(const SyntaxTree& tree, LabelMode mode, const DiagramContent& earlier = {},
                           ElementId opened = 0);

/// Where a self-loop leaves the box of its state.
QPointF loopFootOn(const QRectF& state, const TransitionContent& loop);
/// The centre of a self-loop's label.
QPointF loopLabelOn(const QRectF& state, const TransitionContent& loop);
/// Where the name of a state with this box is written.
QRectF titleIn(const QRectF& box, const StateContent& state);

/// "A → B", "from A, B → C" or "stays in A".
QString endsText(const DiagramContent& content, const TransitionContent& transition);

/// Rich text with all that an element says; empty for an id that is not in the diagram.
QString toolTipOf(const DiagramContent& content, ElementId element);

} // namespace pathfront::inline diagram
