#include "tests/ui/diagram/layout/collisions.h"

#include <algorithm>

namespace pathfront {
namespace {

QString misplacedState(const Diagram& diagram) {
    const DiagramContent& content = diagram.content();
    for (int i = 0; i < std::ssize(content.states); ++i) {
        const QRectF box = grown(diagram.states()[i], -0.5);
        for (int j = 0; j < i; ++j) {
            const QRectF body = diagram.states()[j].adjusted(0, content.states[j].header.height(), 0, 0);
            if (content.isWithin(i, j) ? !body.contains(box) : box.intersects(diagram.states()[j])) {
                return content.states[i].name + " lies on " + content.states[j].name;
            }
        }
    }
    return {};
}

QString collisionOfEdge(const Diagram& diagram, std::size_t index, bool withLine) {
    const DiagramContent& content = diagram.content();
    const EdgeShape& edge = diagram.edges()[index];
    const QString name = content.transitions[index].text.name;
    const auto isBundledWith = [&](const EdgeShape& other) { return other.curve.controls == edge.curve.controls; };
    QRectF block;
    for (const EdgeShape& other : diagram.edges()) {
        block |= isBundledWith(other) ? other.label : QRectF();
    }
    if (edge.curve.distanceTo(block.center(), 900) > std::max(block.width(), block.height()) / 2 + 1) {
        return name + " is away from its edge";
    }
    QPolygonF line = edge.curve.flattened(24);
    for (const EdgeShape& branch : edge.branches) {
        line += branch.curve.flattened(24);
    }
    const auto collision = [&](const QRectF& box, const QString& other) {
        const QRectF inside = grown(box, -3);
        if (edge.label.intersects(box)) {
            return QString(name + " lies on " + other);
        }
        return withLine && std::ranges::any_of(line, [&](QPointF point) { return inside.contains(point); })
                   ? name + " runs through " + other
                   : QString();
    };
    QString found;
    for (std::size_t i = 0; i < content.transitions.size() && found.isEmpty(); ++i) {
        const EdgeShape& other = diagram.edges()[i];
        if (i != index && (!isBundledWith(other) || other.label.intersects(edge.label))) {
            found = collision(other.label, content.transitions[i].text.name);
        }
    }
    for (std::size_t i = 0; i < content.states.size() && found.isEmpty(); ++i) {
        const StateContent& state = content.states[i];
        const QRectF& box = diagram.states()[i];
        // A transition between two regions may have its label on their divider.
        const bool isDivided =
            state.kind == StateContent::Kind::Region && state.parent == content.transitions[index].level;
        if (state.isArea() && !isDivided && edge.label.intersects(box) && !box.contains(edge.label)) {
            return name + " lies on the border of " + state.name;
        }
        if (const auto own = static_cast<int>(i);
            state.kind == StateContent::Kind::Region &&
            (own == content.transitions[index].source || own == content.transitions[index].target)) {
            continue;
        }
        // An edge that ends on a diamond or a circle passes the corners of its box.
        found = collision(state.isArea() ? grown(titleIn(box, state), -3)
                          : state.isMark ? grown(box, -box.width() / 5)
                                         : box,
                          state.name);
    }
    return found;
}

QString firstFault(const Diagram& diagram, bool withLines) {
    QString found = misplacedState(diagram);
    for (std::size_t i = 0; i < diagram.edges().size() && found.isEmpty(); ++i) {
        found = collisionOfEdge(diagram, i, withLines);
    }
    return found;
}

} // namespace

Diagram arranged(const std::string& text, LabelMode mode, const ArrangeOptions& options) {
    const auto content = std::make_shared<const DiagramContent>(readContent(SyntaxTree(text), mode));
    return {content, autoLayout(*content, options).placement};
}

QString firstCollision(const Diagram& diagram) {
    return firstFault(diagram, true);
}

QString firstOverlap(const Diagram& diagram) {
    return firstFault(diagram, false);
}

} // namespace pathfront
