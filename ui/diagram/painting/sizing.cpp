#include "ui/diagram/painting/sizing.h"

#include "ui/diagram/painting/curve.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pathfront::inline diagram {
namespace {

constexpr double captionPadding = 18;
/// A state widens by this for each transition that meets it, so that their ends stay apart.
constexpr double widthPerEnd = 13;
constexpr double widestForEnds = 220;
constexpr QSizeF finalMarkSize(32, 32);
constexpr QSizeF choiceMarkSize(40, 40);
constexpr QSizeF emptyRegion(150, 70);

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

/// Lists labels in rows under a container's name and actions. One with a loop starts a row, so the loop can reach
/// the border.
void fillHeader(StateContent& state, const std::vector<TransitionContent*>& listed) {
    constexpr double gap = 6;
    const int held = state.isContainer() ? state.end - state.children.front() : 0;
    const double widestRow = std::max(480.0, 210 * std::sqrt(held));
    const QSizeF actions = state.actionLines.size;
    state.header = {std::max(state.captionWidth + 2 * titleIndent, actions.width() + titleIndent),
                    titleHeight + actions.height()};
    QPointF next(widestRow, 0);
    for (TransitionContent* transition : listed) {
        const QSizeF size = transition->label.size;
        if (!transition->stays || next.x() + size.width() > widestRow) {
            next = {transition->stays ? titleIndent : loopReach,
                    state.header.height() + (transition == listed.front() ? gap : 0)};
        }
        const QRectF label(next, size);
        transition->inHeader = label.center();
        state.header = state.header.expandedTo({label.right() + titleIndent, label.bottom() + gap});
        next.rx() += size.width() + gap;
    }
}

QSizeF sizeOfBox(const StateContent& state, std::size_t ends) {
    constexpr double collapsedSignHeight = 16;
    const QSizeF actions = state.actionLines.size;
    const double forEnds = std::min(widthPerEnd * static_cast<double>(ends), widestForEnds);
    const double width = std::max({state.captionWidth + 2 * captionPadding, actions.width() + 10, forEnds});
    const double height = actions.isEmpty() ? smallestState.height() : titleHeight + actions.height() + 2;
    return smallestState.expandedTo({width, height + (state.collapsed ? collapsedSignHeight : 0)});
}

void sizeState(StateContent& state, DiagramContent& content) {
    std::vector<TransitionContent*> loops;
    std::vector<TransitionContent*> listed;
    for (const int index : state.transitions) {
        TransitionContent& transition = content.transitions[index];
        if (transition.isLoop() && !transition.outside) {
            (transition.inHeader ? listed : loops).push_back(&transition);
        }
    }
    const bool isBare = !state.isArea() && !state.collapsed && state.actionLines.runs.empty();
    state.isMark =
        isBare && (state.kind == StateContent::Kind::Choice || (content.isChart && state.final && loops.empty()));
    if (state.isArea()) {
        fillHeader(state, listed);
        state.padding = 20 + std::min(4 * static_cast<double>(state.crossing.size()), 28.0);
        state.size = state.isContainer() ? state.header
                                         : (state.header + QSizeF(0, emptyRegion.height())).expandedTo(emptyRegion);
    } else if (state.isMark) {
        state.size = state.kind == StateContent::Kind::Choice ? choiceMarkSize : finalMarkSize;
    } else {
        state.size = sizeOfBox(state, state.transitions.size() - loops.size());
    }
    hangLoops(state, loops);
    const QRectF box = rectAround({}, state.size);
    state.footprint = state.isMark ? box | titleIn(box, state) : box;
    for (const TransitionContent* loop : loops) {
        state.footprint |= rectAround(loopLabelOn(box, *loop), loop->label.size);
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

} // namespace

void sizeContent(DiagramContent& content) {
    for (StateContent& state : content.states) {
        sizeState(state, content);
    }
    assignLanes(content.transitions);
}

QPointF loopFootOn(const QRectF& state, const TransitionContent& loop) {
    if (loop.inHeader) {
        return state.topLeft() + QPointF(0, loop.inHeader->y());
    }
    return {loop.loopFoot.x() < 0 ? state.left() : state.right(), state.center().y() + loop.loopFoot.y()};
}

QPointF loopLabelOn(const QRectF& state, const TransitionContent& loop) {
    if (loop.inHeader) {
        return state.topLeft() + *loop.inHeader;
    }
    return loopFootOn(state, loop) +
           QPointF(std::copysign(loopReach + loop.label.size.width() / 2, loop.loopFoot.x()), 0);
}

QRectF titleIn(const QRectF& box, const StateContent& state) {
    if (state.isMark) {
        // Off the corner, it is clear of edges from any side.
        return {box.right() - 1, box.top() - 11, state.captionWidth, 18};
    }
    if (state.isArea()) {
        return {box.topLeft(), QSizeF(state.captionWidth + 2 * titleIndent, titleHeight)};
    }
    return state.actionLines.runs.empty() ? box : QRectF(box.topLeft(), QSizeF(box.width(), titleHeight));
}

} // namespace pathfront::inline diagram
