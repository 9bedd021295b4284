#include "ui/canvas/drawing/canvas.h"

#include <QPainter>

namespace pathfront::inline canvas {
namespace {

class BandGesture : public Gesture {
public:
    BandGesture(Canvas& canvas, QPointF start) : canvas_(canvas), start_(start) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        band_ = QRectF(start_, point).normalized();
    }

    void finish() override {
        std::set<ElementId> chosen = canvas_.selection().elements();
        for (const auto& [id, box] : touched()) {
            chosen.insert(id);
        }
        canvas_.selection().set(std::move(chosen));
    }

    void paint(QPainter& painter) const override {
        QColor wash = canvas_.colours().accent;
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(QPen(wash, 0));
        wash.setAlpha(24);
        painter.setBrush(wash);
        painter.drawRect(band_);
        for (const auto& [id, box] : touched()) {
            painter.drawRect(grown(box, 3));
        }
    }

private:
    std::vector<std::pair<ElementId, QRectF>> touched() const {
        const Diagram& diagram = *canvas_.diagram();
        std::vector<std::pair<ElementId, QRectF>> found;
        for (const auto* index : {&diagram.content().stateIndex, &diagram.content().transitionIndex}) {
            for (const auto& [id, position] : *index) {
                if (const QRectF box = *diagram.boxOf(id); box.intersects(band_)) {
                    found.emplace_back(id, box);
                }
            }
        }
        return found;
    }

    Canvas& canvas_;
    QPointF start_;
    QRectF band_;
};

} // namespace

std::unique_ptr<Gesture> bandGesture(Canvas& canvas, const Grip& grip) {
    return std::make_unique<BandGesture>(canvas, grip.point);
}

} // namespace pathfront::inline canvas
