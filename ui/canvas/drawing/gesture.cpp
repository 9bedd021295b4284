#include "ui/canvas/drawing/gesture.h"

#include "ui/canvas/drawing/canvas.h"
#include "ui/canvas/drawing/state_drag.h"
#include "ui/diagram/layout/moving.h"

#include <QPainter>

namespace pathfront::inline canvas {
namespace {

/// Previews a change of placement, and stores it at the end.
class PlacingGesture : public Gesture {
public:
    /// Where the pointer asks for something to be, snapped or not.
    using Aim = std::function<Snap(QPointF point, bool snapping)>;
    using Step = std::function<Placement(QPointF aimedAt)>;

    PlacingGesture(Canvas& canvas, QString description, Aim aim, Step step)
        : canvas_(canvas), description_(std::move(description)), aim_(std::move(aim)), step_(std::move(step)) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override {
        snap_ = aim_(point, !modifiers.testFlag(Qt::AltModifier));
        change_ = step_(snap_.point);
        canvas_.preview(change_);
    }

    void finish() override { canvas_.report(canvas_.drawing().place(description_, change_)); }

    void paint(QPainter& painter) const override {
        painter.setPen(QPen(canvas_.colours().accent, 0, Qt::DashLine));
        painter.drawLines(snap_.guides);
    }

private:
    Canvas& canvas_;
    QString description_;
    Aim aim_;
    Step step_;
    Snap snap_;
    Placement change_;
};

/// Draws a new transition from a state's rim, or takes a transition's tail or head to another state. One end stays on
/// the anchor while the other follows the pointer.
class ConnectGesture : public Gesture {
public:
    ConnectGesture(Canvas& canvas, const Grip& grip) : canvas_(canvas), grip_(grip), anchor_(grip.element) {
        const DiagramContent& content = canvas.diagram()->content();
        if (const TransitionContent* transition = content.transition(grip.element)) {
            anchor_ = content.states[grip.part == Grip::Part::Tail ? transition->target : transition->source].id;
        }
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        // A new state this close would lie on the other.
        constexpr double magnet = 24;
        const Diagram& diagram = *canvas_.diagram();
        level_ = levelAt(diagram, point, levelOf(diagram.content(), anchor_));
        over_ = stateNear(diagram, point, 0);
        if (const ElementId hit = diagram.elementAt(point, pointerReach / canvas_.zoom());
            over_ == 0 && diagram.content().state(hit)) {
            over_ = hit;
        }
        over_ = over_ != 0 ? over_ : stateNear(diagram, point, magnet);
        over_ = over_ != 0 ? over_ : foreignContainer();
        spot_ = canvas_.snap(point).point;
    }

    void finish() override {
        const StateChoice state = over_ != 0 ? StateChoice(over_) : StateChoice(NewState{spot_, level_});
        if (grip_.part != Grip::Part::Rim) {
            canvas_.report(canvas_.drawing().moveEnd(grip_.element, grip_.part == Grip::Part::Tail, state));
        } else if (canvas_.report(canvas_.drawing().addTransition(anchor_, state))) {
            canvas_.prompts().describeNewTransition(canvas_.selection().single(), over_ == 0);
        }
    }

    void paint(QPainter& painter) const override {
        const Diagram& diagram = *canvas_.diagram();
        const QRectF fixed = *diagram.boxOf(anchor_);
        const QRectF loose = diagram.boxOf(over_).value_or(rectAround(spot_, smallestState));
        const DiagramPalette colours = canvas_.colours();
        if (over_ == 0) {
            paintReceiver(painter, canvas_, level_, loose);
        }
        painter.setPen(QPen(colours.accent, 2, over_ != 0 ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(loose, stateRadius, stateRadius);

        TransitionContent preview;
        preview.target = over_ == anchor_ ? 0 : 1;
        preview.loopFoot = {fixed.width() / 2, 0};
        const QRectF& from = grip_.part == Grip::Part::Tail ? loose : fixed;
        const QRectF& to = grip_.part == Grip::Part::Tail ? fixed : loose;
        DiagramPainter(painter, diagram, colours, canvas_.marks())
            .paintPreview(shapeEdge(preview, {from, from}, {to, to}, {}));
    }

private:
    /// The inside of a state stands for that state, unless the anchor is in there too.
    ElementId foreignContainer() const {
        const DiagramContent& content = canvas_.diagram()->content();
        const StateContent* area = content.state(level_);
        if (area == nullptr || (area->kind == StateContent::Kind::Region && !area->isContainer())) {
            return 0;
        }
        const int state = area->kind == StateContent::Kind::Region && area->parent >= 0 ? area->parent
                                                                                        : content.stateIndex.at(level_);
        return content.isWithin(content.stateIndex.at(anchor_), state) ? 0 : content.states[state].id;
    }

    Canvas& canvas_;
    Grip grip_;
    ElementId anchor_;
    ElementId over_ = 0;
    QPointF spot_; ///< for a new state, if the pointer is over none
    ElementId level_ = 0;
};

/// Adds what a rectangle touches to the selection; a container only if all of it is inside.
class BandGesture : public Gesture {
public:
    BandGesture(Canvas& canvas, QPointF start) : canvas_(canvas), start_(start) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        band_ = QRectF(start_, point).normalized();
        touched_ = readingOrder(canvas_.diagram()->content());
        std::erase_if(touched_, [this](ElementId id) {
            const QRectF box = *canvas_.diagram()->boxOf(id);
            const StateContent* state = canvas_.diagram()->content().state(id);
            return state != nullptr && state->isArea() ? !band_.contains(box) : !box.intersects(band_);
        });
    }

    void finish() override {
        std::set<ElementId> chosen = canvas_.selection().elements();
        chosen.insert(touched_.begin(), touched_.end());
        canvas_.selection().set(std::move(chosen));
    }

    void paint(QPainter& painter) const override {
        QColor wash = canvas_.colours().accent;
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(QPen(wash, 0));
        wash.setAlpha(24);
        painter.setBrush(wash);
        painter.drawRect(band_);
        for (const ElementId id : touched_) {
            painter.drawRect(grown(*canvas_.diagram()->boxOf(id), 3));
        }
    }

private:
    Canvas& canvas_;
    QPointF start_;
    QRectF band_;
    std::vector<ElementId> touched_;
};

/// Moves the selected labels, unless states are selected too.
std::unique_ptr<Gesture> labelGesture(Canvas& canvas, const Grip& grip) {
    const QPointF start = canvas.diagram()->boxOf(grip.element)->center();
    const std::set<ElementId> moved = canvas.drawing().selected();
    const auto aim = [=](QPointF point, bool /*snapping*/) { return Snap{start + point - grip.point, {}}; };
    const auto step = [=, &canvas](QPointF to) { return shiftedElements(*canvas.diagram(), moved, to - start); };
    return std::make_unique<PlacingGesture>(canvas, Canvas::tr("Move"), aim, step);
}

/// Bends an edge, from its curve or one of its bends.
std::unique_ptr<Gesture> bendGesture(Canvas& canvas, const Grip& grip) {
    const Diagram& diagram = *canvas.diagram();
    const HeldBend bend = grip.part == Grip::Part::Bend
                              ? HeldBend{grip.element, diagram.routeOf(grip.element).via, grip.bend}
                              : newBend(diagram, grip.element, grip.point);
    const auto aim = [&canvas](QPointF point, bool snapping) {
        return snapping ? canvas.snap(point) : Snap{point, {}};
    };
    const auto step = [&canvas, bend](QPointF to) { return bentThrough(*canvas.diagram(), bend, to); };
    return std::make_unique<PlacingGesture>(canvas, Canvas::tr("Bend"), aim, step);
}

} // namespace

std::unique_ptr<Gesture> gestureFrom(Canvas& canvas, const Grip& grip) {
    switch (grip.part) {
    case Grip::Part::Nothing: return std::make_unique<BandGesture>(canvas, grip.point);
    case Grip::Part::Body: return std::make_unique<StateDrag>(canvas, grip);
    case Grip::Part::Label: return labelGesture(canvas, grip);
    case Grip::Part::Curve:
    case Grip::Part::Bend: return bendGesture(canvas, grip);
    default: return std::make_unique<ConnectGesture>(canvas, grip);
    }
}

} // namespace pathfront::inline canvas
