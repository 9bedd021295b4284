#include "ui/widgets/elided.h"

#include "ui/widgets/controls.h"

#include <QEvent>
#include <QPainter>

namespace pathfront::inline widgets {
namespace {

class Elider : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Paint) {
            return false;
        }
        auto* label = static_cast<QLabel*>(watched);
        const QRect room = label->contentsRect();
        if (label->fontMetrics().horizontalAdvance(label->text()) <= room.width()) {
            return false;
        }
        QPainter(label).drawText(room, Qt::AlignVCenter,
                                 label->fontMetrics().elidedText(label->text(), Qt::ElideRight, room.width()));
        return true;
    }
};

} // namespace

QLabel* elided(QLabel* label) {
    label->installEventFilter(new Elider(label));
    return shrinkable(label);
}

} // namespace pathfront::inline widgets
