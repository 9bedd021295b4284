#include "ui/diagram/painting/content.h"

#include "ui/diagram/painting/curve.h"
#include "ui/diagram/painting/label_text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pathfront::inline diagram {
namespace {

constexpr double widestCaption = 220;
constexpr double captionPadding = 18;
/// A state widens by this for each transition that meets it, so that their ends stay apart.
constexpr double widthPerEnd = 13;

void addState(DiagramContent& content, const SyntaxTree::Entry& entry, const StateContent* earlier,
              const Typography& typography) {
    StateContent state;
    state.id = entry.id;
    state.name = QString::fromStdString(entry->name.text).simplified();
    state.caption = earlier && earlier->name == state.name
                        ? earlier->caption
                        : typography.metrics(TextStyle::State).elidedText(state.name, Qt::ElideRight, widestCaption);
    state.initial = !entry->initial.empty();
    state.final = !entry->final.empty();
    const double width = std::ceil(typography.width(TextStyle::State, state.caption)) + 2 * captionPadding;
    state.size = smallestState.expandedTo({width, 0});
    content.stateIndex.emplace(entry.id, content.states.size());
    content.states.push_back(std::move(state));
}

double loopHeight(const TransitionContent& loop) {
    return std::max(loop.label.size.height(), 26.0) + 6;
}

/// Shares a state's self-loops between its sides in file order, and makes it as tall as the fuller side.
void hangLoops(StateContent& state, const std::vector<TransitionContent*>& loops) {
    double total = 0;
    for (const TransitionContent* loop : loops) {
        total += loopHeight(*loop);
    }
    double left = 0;
    double right = 0;
    for (TransitionContent* loop : loops) {
        const double height = loopHeight(*loop);
        const bool onLeft = loops.size() > 1 && right == 0 && left + height / 2 < total / 2;
        double& filled = onLeft ? left : right;
        loop->loopFoot = {state.size.width() / (onLeft ? -2 : 2), filled + height / 2};
        filled += height;
    }
    for (TransitionContent* loop : loops) {
        loop->loopFoot.ry() -= (loop->loopFoot.x() < 0 ? left : right) / 2;
    }
    state.loopsLeft = left > 0;
    state.loopsRight = right > 0;
    state.size.setHeight(std::max({state.size.height(), left, right}));
}

void sizeState(StateContent& state, std::vector<TransitionContent>& transitions) {
    std::vector<TransitionContent*> loops;
    for (const int index : state.transitions) {
        if (transitions[index].isLoop()) {
            loops.push_back(&transitions[index]);
        }
    }
    const double forEnds = widthPerEnd * static_cast<double>(state.transitions.size() - loops.size());
    state.size.setWidth(std::max(state.size.width(), std::min(forEnds, widestCaption)));
    hangLoops(state, loops);
    const QRectF box = rectAround({}, state.size);
    state.footprint = box;
    for (const TransitionContent* loop : loops) {
        state.footprint |= rectAround(loopLabelOffset(*loop), loop->label.size);
    }
    if (state.initial) {
        state.footprint |= rectAround(box.topLeft() + initialDotOffset, QSizeF(2, 2) * initialDotRadius);
    }
}

void assignLanes(std::vector<TransitionContent>& transitions) {
    constexpr double gap = 14;
    std::map<std::pair<int, int>, QPointF> filled;
    for (TransitionContent& transition : transitions) {
        const QPointF extent(transition.label.size.width() + gap, transition.label.size.height() + gap);
        QPointF& sum = filled[std::minmax(transition.source, transition.target)];
        transition.lane = sum + extent / 2;
        sum += extent;
    }
    for (TransitionContent& transition : transitions) {
        transition.lane -= filled[std::minmax(transition.source, transition.target)] / 2;
    }
}

using StateNames = std::unordered_map<std::string_view, int>;

/// False if one of them is no state.
bool findEnds(TransitionContent& transition, const Declaration& declaration, const StateNames& named, int firstOpen) {
    const auto indexOf = [&](const Name& name) {
        const auto found = named.find(name.text);
        return found == named.end() ? -1 : found->second;
    };
    transition.stays = declaration.stays;
    transition.anySource = declaration.anySource;
    const int first = declaration.anySource ? firstOpen : indexOf(declaration.source);
    if (!declaration.moreSources.empty()) {
        transition.sources.push_back(first);
        std::ranges::transform(declaration.moreSources, std::back_inserter(transition.sources), indexOf);
    }
    transition.target = declaration.stays ? first : indexOf(declaration.target);
    transition.source = transition.isStub() ? transition.target : first;
    return first >= 0 && transition.target >= 0 && std::ranges::count(transition.sources, -1) == 0;
}

} // namespace

const StateContent* DiagramContent::state(ElementId element) const {
    const auto index = stateIndex.find(element);
    return index == stateIndex.end() ? nullptr : &states[index->second];
}

const TransitionContent* DiagramContent::transition(ElementId element) const {
    const auto index = transitionIndex.find(element);
    return index == transitionIndex.end() ? nullptr : &transitions[index->second];
}

bool DiagramContent::leaves(const TransitionContent& transition, int state) const {
    if (transition.anySource) {
        return !states[state].final;
    }
    return transition.sources.empty() ? transition.source == state : std::ranges::count(transition.sources, state) > 0;
}

DiagramContent readContent(const SyntaxTree& tree, LabelMode mode, const DiagramContent& earlier) {
    const Typography typography;
    DiagramContent content{mode};
    StateNames named;
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        if (entry->kind == DeclarationKind::State && entry->name) {
            named.emplace(entry->name.text, content.states.size());
            addState(content, entry, earlier.state(entry.id), typography);
        }
    }
    const auto open = std::ranges::find(content.states, false, &StateContent::final);
    const int firstOpen = open == content.states.end() ? -1 : static_cast<int>(open - content.states.begin());
    const LabelReader labels(tree);
    for (const SyntaxTree::Entry& entry : tree.entries()) {
        TransitionContent transition{entry.id};
        if (entry->kind != DeclarationKind::Transition || !findEnds(transition, *entry.declaration, named, firstOpen)) {
            continue;
        }
        transition.text = labels.read(*entry.declaration);
        const TransitionContent* known = earlier.mode == mode ? earlier.transition(entry.id) : nullptr;
        transition.label =
            known && known->text == transition.text ? known->label : typesetLabel(transition.text, mode, typography);
        const auto index = static_cast<int>(content.transitions.size());
        content.states[transition.source].transitions.push_back(index);
        if (!transition.isLoop()) {
            content.states[transition.target].transitions.push_back(index);
        }
        content.transitionIndex.emplace(entry.id, index);
        content.transitions.push_back(std::move(transition));
    }
    for (StateContent& state : content.states) {
        sizeState(state, content.transitions);
    }
    assignLanes(content.transitions);
    return content;
}

QPointF loopLabelOffset(const TransitionContent& loop) {
    return loop.loopFoot + QPointF(std::copysign(loopReach + loop.label.size.width() / 2, loop.loopFoot.x()), 0);
}

} // namespace pathfront::inline diagram
