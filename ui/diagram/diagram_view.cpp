#include "ui/diagram/diagram_view.h"

#include "ui/diagram/busy_notice.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <QVBoxLayout>

#include <cmath>

namespace pathfront {
namespace {

constexpr double zoomStep = 1.25;
constexpr double closestZoom = 6;
/// How near the pointer must be to an edge, in pixels on screen.
constexpr double pointerReach = 7;

} // namespace

DiagramView::DiagramView(QWidget* parent) : QWidget(parent), busyNotice_(new BusyNotice(this)) {
    setAccessibleName(tr("Diagram"));
    setAccessibleDescription(tr("The model's states and transitions. Arrow keys pan, plus and minus zoom, 0 fits."));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 150);
    (new QVBoxLayout(this))->addWidget(busyNotice_, 0, Qt::AlignCenter);

    connect(busyNotice_, &BusyNotice::cancelRequested, this, &DiagramView::cancelLayout);
    connect(&frames_, &FrameCache::improved, this, qOverload<>(&QWidget::update));
    connect(&layouts_, &LayoutRunner::finished, this,
            [this](std::shared_ptr<const Diagram> diagram, const QString& fallbackMessage) {
                showDiagram(std::move(diagram));
                setBusy(false);
                if (!fallbackMessage.isEmpty()) {
                    Q_EMIT layoutFellBack(fallbackMessage);
                }
                Q_EMIT ready();
            });
}

void DiagramView::setTree(std::shared_ptr<const SyntaxTree> tree) {
    tree_ = std::move(tree);
    marks_ = {};
    showDiagram(nullptr);
    startLayout();
}

void DiagramView::setLabelMode(LabelMode mode) {
    if (std::exchange(labelMode_, mode) != mode) {
        startLayout();
    }
}

void DiagramView::startLayout() {
    if (tree_) {
        layouts_.start(tree_, labelMode_, options_);
    } else {
        layouts_.abandon();
    }
    setBusy(tree_ != nullptr);
}

void DiagramView::cancelLayout() {
    layouts_.cancel();
}

void DiagramView::showDiagram(std::shared_ptr<const Diagram> diagram) {
    diagram_ = std::move(diagram);
    bounds_ = diagram_ ? diagram_->bounds() : QRectF();
    setHovered(0);
    refreshScene();
    fit();
}

void DiagramView::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy) {
        busyNotice_->setBusy(busy);
        Q_EMIT busyChanged(busy);
    }
}

void DiagramView::setTarget(std::optional<ElementId> transition) {
    marks_.target = transition.value_or(0);
    refreshScene();
    reveal(marks_.target);
}

void DiagramView::setPath(const std::vector<ElementId>& transitions) {
    marks_.path = transitions;
    setCurrentStep(std::nullopt);
}

void DiagramView::setCurrentStep(std::optional<int> index) {
    marks_.currentStep = index.value_or(-1);
    refreshScene();
    reveal(marks_.currentTransition());
}

void DiagramView::refreshScene() {
    frames_.setScene({diagram_, DiagramPalette::from(palette()), marks_});
    update();
}

std::optional<QPoint> DiagramView::clickPoint(ElementId element) const {
    const auto box = diagram_ ? diagram_->boxOf(element) : std::nullopt;
    return box ? std::optional(camera_.toView(box->center()).toPoint()) : std::nullopt;
}

void DiagramView::zoomIn() {
    zoomBy(zoomStep, QRectF(rect()).center());
}

void DiagramView::zoomOut() {
    zoomBy(1 / zoomStep, QRectF(rect()).center());
}

void DiagramView::fit() {
    setCamera(diagram_ ? Camera::fitting(bounds_, size()) : Camera{});
    fitting_ = true;
}

void DiagramView::setCamera(const Camera& camera) {
    fitting_ = false;
    update();
    if (std::exchange(camera_, camera).zoom != camera.zoom) {
        Q_EMIT zoomChanged(camera.zoom);
    }
}

void DiagramView::zoomBy(double factor, QPointF anchor) {
    const double farthest = std::min(Camera::fitting(bounds_, size()).zoom / 2, camera_.zoom);
    setCamera(camera_.zoomed(std::clamp(camera_.zoom * factor, farthest, closestZoom), anchor));
}

void DiagramView::panBy(QPointF shift) {
    setCamera({camera_.zoom, camera_.origin + shift});
}

void DiagramView::reveal(ElementId element) {
    if (const auto point = clickPoint(element); point && !rect().contains(*point)) {
        panBy(rect().center() - *point);
    }
}

ElementId DiagramView::elementAt(QPointF position) const {
    return diagram_ ? diagram_->elementAt(camera_.toDiagram(position), pointerReach / camera_.zoom) : 0;
}

void DiagramView::setHovered(ElementId element) {
    setCursor(panning_ ? Qt::ClosedHandCursor : element != 0 ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (std::exchange(hovered_, element) != element) {
        update();
    }
}

bool DiagramView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString tip = diagram_ ? toolTipOf(diagram_->content(), elementAt(help->pos())) : QString();
        QToolTip::showText(help->globalPos(), tip, this, QRect(help->pos() - QPoint(16, 16), QSize(32, 32)));
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomBy(1 + gesture->value(), gesture->position());
            return true;
        }
    } else if (event->type() == QEvent::Leave) {
        setHovered(0);
    } else if (event->type() == QEvent::PaletteChange) {
        refreshScene();
    }
    return QWidget::event(event);
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const DiagramPalette colours = DiagramPalette::from(palette());
    if (!diagram_ || diagram_->states().empty()) {
        painter.fillRect(rect(), colours.canvas);
        if (diagram_) {
            painter.setPen(colours.mutedText);
            painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                             tr("This model has no states yet.\nDeclare one, such as: state Idle initial"));
        }
        return;
    }
    frames_.draw(painter, camera_, size());
    if (hovered_ != 0) {
        painter.setTransform(camera_.transform());
        DiagramPainter(painter, *diagram_, colours, marks_).paintHovered(hovered_);
    }
}

void DiagramView::resizeEvent(QResizeEvent* event) {
    if (fitting_) {
        fit();
    } else if (event->oldSize().isValid()) {
        panBy(QRectF(rect()).center() - QRectF({}, event->oldSize()).center());
    }
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
        grip_ = event->position();
    }
}

void DiagramView::mouseMoveEvent(QMouseEvent* event) {
    if (grip_ && (panning_ || (event->position() - *grip_).manhattanLength() >= QApplication::startDragDistance())) {
        panning_ = true;
        panBy(event->position() - *std::exchange(grip_, event->position()));
    }
    setHovered(panning_ ? 0 : elementAt(event->position()));
}

void DiagramView::mouseReleaseEvent(QMouseEvent* event) {
    const bool clicked = grip_ && !panning_ && event->button() == Qt::LeftButton;
    grip_.reset();
    panning_ = false;
    const ElementId element = elementAt(event->position());
    setHovered(element);
    if (!clicked || element == 0) {
        return;
    }
    if (diagram_->content().stateIndex.contains(element)) {
        Q_EMIT stateClicked(element);
    } else {
        Q_EMIT transitionClicked(element);
    }
}

void DiagramView::wheelEvent(QWheelEvent* event) {
    // Two fingers on a touchpad pan, as they scroll everywhere else; a wheel zooms.
    const bool swiped = event->device()->type() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull();
    if (swiped && !event->modifiers().testFlag(Qt::ControlModifier)) {
        panBy(event->pixelDelta());
    } else {
        const double notches = event->angleDelta().y() / static_cast<double>(QWheelEvent::DefaultDeltasPerStep);
        zoomBy(std::pow(zoomStep, notches), event->position());
    }
    setHovered(0);
}

void DiagramView::keyPressEvent(QKeyEvent* event) {
    constexpr double stride = 60;
    switch (event->key()) {
    case Qt::Key_Left: panBy({stride, 0}); break;
    case Qt::Key_Right: panBy({-stride, 0}); break;
    case Qt::Key_Up: panBy({0, stride}); break;
    case Qt::Key_Down: panBy({0, -stride}); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomIn(); break;
    case Qt::Key_Minus: zoomOut(); break;
    case Qt::Key_0: fit(); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace pathfront
