#include "ui/canvas/view/diagram_view.h"

#include "ui/canvas/view/breadcrumb.h"
#include "ui/widgets/layouts.h"

#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QToolTip>

#include <cmath>

namespace pathfront::inline canvas {
namespace {

constexpr double zoomStep = 1.25;
constexpr double closestZoom = 6;

/// Says that a layout is under way and offers to cancel it. It waits a moment first, so quick layouts do not flicker.
QWidget* busyNotice(DiagramView& view) {
    auto* notice = new QFrame(&view);
    notice->setFrameShape(QFrame::StyledPanel);
    notice->setAutoFillBackground(true);
    notice->setCursor(Qt::ArrowCursor);
    notice->hide();

    auto* progress = new QProgressBar;
    progress->setRange(0, 0);
    progress->setFixedSize(90, 8);
    progress->setAccessibleName(DiagramView::tr("Layout in progress"));
    auto* cancel = new QPushButton(DiagramView::tr("Cancel"));
    cancel->setToolTip(DiagramView::tr("Stop waiting for the layout"));
    cancel->setAccessibleName(DiagramView::tr("Cancel the layout"));
    QObject::connect(cancel, &QPushButton::clicked, &view.source(), &DiagramSource::cancel);

    notice->setLayout(hbox({new QLabel(DiagramView::tr("Laying out the diagram…")), progress, cancel}, 12));

    auto* delay = new QTimer(notice);
    delay->setSingleShot(true);
    QObject::connect(delay, &QTimer::timeout, notice, &QWidget::show);
    QObject::connect(&view.source(), &DiagramSource::busyChanged, notice, [notice, delay](bool busy) {
        if (busy) {
            delay->start(250);
        } else {
            delay->stop();
            notice->hide();
        }
    });
    return notice;
}

} // namespace

DiagramView::DiagramView(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Diagram"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 150);
    (new QVBoxLayout(this))->addWidget(busyNotice(*this), 0, Qt::AlignCenter);

    new Breadcrumb(source_, this);
    connect(&frames_, &FrameCache::improved, this, qOverload<>(&QWidget::update));
    connect(&source_, &DiagramSource::changed, this, &DiagramView::showDiagram);
}

void DiagramView::showDiagram(bool afresh) {
    bounds_ = diagram() ? diagram()->bounds() : QRectF();
    preview_.reset();
    if (afresh) {
        frames_.discardPictures();
    }
    refreshScene();
    fitting_ = false;
    if (afresh || (!bounds_.isEmpty() && !camera_.toView(bounds_).intersects(rect()))) {
        fit();
    }
}

void DiagramView::setMarks(DiagramMarks marks) {
    if (marks != marks_) {
        marks_ = std::move(marks);
        refreshScene();
    }
}

void DiagramView::preview(const Placement& change, const std::set<ElementId>& loose) {
    const bool first = !preview_;
    if (std::exchange(loose_, loose) != loose || first) {
        preview_ = *diagram();
    }
    lifted_ = preview_->place(change, loose);
    if (first) {
        refreshScene();
    }
    update();
}

void DiagramView::endPreview() {
    if (preview_) {
        preview_.reset();
        refreshScene();
    }
}

void DiagramView::refreshScene() {
    frames_.setScene(
        {source_.diagram(), DiagramPalette::from(palette()), marks_, preview_ ? lifted_ : std::set<ElementId>()});
    update();
}

std::optional<QPoint> DiagramView::clickPoint(ElementId element) const {
    const auto grip = diagram() ? diagram()->gripOf(element) : std::nullopt;
    return grip ? std::optional(camera_.toView(*grip).toPoint()) : std::nullopt;
}

void DiagramView::zoomIn() {
    zoomBy(zoomStep, QRectF(rect()).center());
}

void DiagramView::zoomOut() {
    zoomBy(1 / zoomStep, QRectF(rect()).center());
}

void DiagramView::fit() {
    constexpr int breadcrumbHeight = 36;
    const int above = source_.opened() == 0 ? 0 : breadcrumbHeight;
    Camera camera = bounds_.isEmpty() ? Camera{} : Camera::fitting(bounds_, size() - QSize(0, above));
    camera.origin.ry() += above;
    setCamera(camera);
    fitting_ = true;
}

void DiagramView::setCamera(const Camera& camera) {
    fitting_ = false;
    update();
    camera_ = camera;
    Q_EMIT cameraChanged();
}

void DiagramView::zoomBy(double factor, QPointF anchor) {
    const double farthest = std::min({Camera::fitting(bounds_, size()).zoom / 2, camera_.zoom, 0.25});
    setCamera(camera_.zoomed(std::clamp(camera_.zoom * factor, farthest, closestZoom), anchor));
}

void DiagramView::panBy(QPointF shift) {
    setCamera({camera_.zoom, camera_.origin + shift});
}

void DiagramView::reveal(ElementId element) {
    if (const auto point = clickPoint(diagram() ? diagram()->content().shownAs(element) : 0);
        point && !rect().contains(*point)) {
        panBy(rect().center() - *point);
    }
}

void DiagramView::revealClosely(ElementId element) {
    constexpr double readableZoom = 0.4;
    if (source_.opened() != 0 && diagram()->content().shownAs(element) == 0) {
        const SyntaxTree::Entry* entry = source_.tree()->find(element);
        if (entry && ((*entry)->kind == DeclarationKind::State || (*entry)->kind == DeclarationKind::Transition)) {
            source_.open(0);
        }
    }
    if (const auto box = diagram() ? diagram()->boxOf(diagram()->content().shownAs(element)) : std::nullopt;
        box && zoom() < readableZoom) {
        const double closer = std::min(Camera::fitting(*box, size()).zoom, 1.0);
        setCamera({closer, QRectF(rect()).center() - box->center() * closer});
    }
    reveal(element);
}

void DiagramView::showToolTip(QPoint position) {
    const ElementId element = diagram()->elementAt(camera_.toDiagram(position), pointerReach / zoom(), zoom());
    QString tip = toolTipOf(diagram()->content(), element);
    DiagramMarks hidden = marksOfHidden(marks_, diagram()->content());
    const auto own = marks_.problems.find(element);
    const QStringList messages = own == marks_.problems.end() ? QStringList() : own->second.messages;
    for (const QString& message : messages + hidden.problems[element].messages.mid(0, 5)) {
        tip += QStringLiteral("<p>%1</p>").arg(message.toHtmlEscaped());
    }
    QToolTip::showText(mapToGlobal(position), tip, this, QRect(position - QPoint(16, 16), QSize(32, 32)));
}

void DiagramView::setHovered(ElementId element) {
    if (std::exchange(hovered_, element) != element) {
        update();
    }
}

bool DiagramView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && diagram()) {
        showToolTip(static_cast<QHelpEvent*>(event)->pos());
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
    if (!diagram()) {
        painter.fillRect(rect(), colours.canvas);
        return;
    }
    frames_.draw(painter, camera_, size());
    if (!preview_ && frames_.isCurrent()) {
        lifted_.clear();
    }
    painter.setTransform(camera_.transform());
    DiagramPainter overlay(painter, shownDiagram(), colours, marks_);
    overlay.paintOnly(lifted_.empty() && !frames_.isCurrent() ? marks_.selected : lifted_);
    overlay.paintHovered(hovered_);
}

void DiagramView::resizeEvent(QResizeEvent* /*event*/) {
    if (fitting_) {
        fit();
    } else {
        Q_EMIT cameraChanged();
    }
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton || event->button() == Qt::MiddleButton) {
        grip_ = event->position();
        setCursor(Qt::ClosedHandCursor);
    }
}

void DiagramView::mouseMoveEvent(QMouseEvent* event) {
    if (grip_) {
        panBy(event->position() - *std::exchange(grip_, event->position()));
    }
}

void DiagramView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    grip_.reset();
    unsetCursor();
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

} // namespace pathfront::inline canvas
