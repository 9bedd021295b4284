#include "ui/panels/front/front_chart.h"

#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QToolTip>

#include <cmath>

namespace pathfront::inline panels {

FrontChart::FrontChart(Mouse mouse) : mouse_(mouse) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(120);
    describeControl(this, tr("Front"),
                    tr("Each point is a test that fires the target, with the share of the mutants that it catches.\n"
                       "Click or use the arrow keys to select one; Space picks it.\n"
                       "Shift+click another to compare them. The wheel zooms."));
}

void FrontChart::setPicture(FrontPicture picture) {
    if (picture.paperAxes != picture_.paperAxes || picture.countsMutants != picture_.countsMutants) {
        zoom_.reset();
    }
    if (picture.points.size() != picture_.points.size()) {
        setHovered(std::nullopt);
    }
    picture_ = std::move(picture);
    redraw();
}

void FrontChart::setSelected(std::optional<int> index) {
    if (std::exchange(selected_, index) == index) {
        return;
    }
    if (zoom_ && index && *index < std::ssize(points()) && !zoom_->contains(placeOf(points()[*index]))) {
        showRange(zoom_->translated(placeOf(points()[*index]) - zoom_->center()));
    }
    redraw();
}

void FrontChart::setCompared(std::optional<int> index) {
    if (std::exchange(compared_, index) != index) {
        redraw();
    }
}

QPoint FrontChart::positionOf(int index) const {
    return Plot::positionOf(placeOf(points()[index])).toPoint();
}

QPointF FrontChart::placeOf(const ChartPoint& point) const {
    if (picture_.countsMutants) {
        return {static_cast<double>(point.at.x()), 100.0 * point.at.y() / std::max(picture_.ceiling, 1)};
    }
    return picture_.paperAxes ? point.objectives : point.at;
}

QList<QPointF> FrontChart::placesOf(const std::vector<ChartPoint>& points) const {
    QList<QPointF> places;
    for (const ChartPoint& point : points) {
        places << placeOf(point);
    }
    return places;
}

QRectF FrontChart::wholeRange() const {
    double longest = 4;
    const auto include = [&](const std::vector<ChartPoint>& points) {
        for (const ChartPoint& point : points) {
            longest = std::max(longest, placeOf(point).x());
        }
    };
    include(points());
    include(picture_.dominated);
    if (picture_.past) {
        include(*picture_.past);
    }
    for (const FrontPicture::Run& run : picture_.others) {
        include(run.points);
    }
    return {0, 0, longest * 1.06, (picture_.countsMutants ? 100 : std::max(picture_.ceiling, 1)) * 1.02};
}

// Where points are too many to tell apart, the line shows them, and only some have markers.
std::vector<ChartContent::Marker> FrontChart::markersOf(const std::vector<ChartPoint>& shown,
                                                        const QRectF& range) const {
    constexpr int kAlwaysShown = 60;
    constexpr double kLeastGap = 0.035; // of the chart's width or height
    std::vector<ChartContent::Marker> markers;
    for (int i = 0; i < std::ssize(shown); ++i) {
        const ChartPoint& point = shown[i];
        const bool isHovered = !picture_.past && hovered_ == i;
        const bool isSelected = !picture_.past && selected_ == i;
        const bool isCompared = !picture_.past && compared_ == i;
        const QPointF gap = placeOf(point) - (markers.empty() ? QPointF() : markers.back().at);
        const bool isCrowded = picture_.countsMutants && std::ssize(shown) > kAlwaysShown && i > 0 &&
                               i + 1 < std::ssize(shown) &&
                               std::hypot(gap.x() / range.width(), gap.y() / range.height()) < kLeastGap;
        if (isCrowded && !isHovered && !isSelected && !isCompared && !point.picked) {
            continue;
        }
        if (markers.empty() || !gap.isNull()) {
            markers.push_back({.at = placeOf(point), .points = 0, .label = point.label});
            if (point.mutants && !picture_.countsMutants) {
                markers.back().label =
                    (i == 0 ? tr("%L1% of mutants") : tr("%L1%")).arg(static_cast<int>(*point.mutants));
            }
        }
        ChartContent::Marker& marker = markers.back();
        ++marker.points;
        marker.picked |= point.picked;
        marker.flagged |= point.flagged;
        marker.dotted |= point.isShortest;
        marker.hovered |= isHovered;
        marker.selected |= isSelected;
        marker.compared |= isCompared;
    }
    return markers;
}

void FrontChart::redraw() {
    const std::vector<ChartPoint>& shown = picture_.past ? *picture_.past : points();
    ChartContent chart{.across = picture_.paperAxes ? tr("F2 (length)") : tr("Inputs"),
                       .up = picture_.paperAxes ? tr("F1 (lower is better)") : tr("Transitions covered"),
                       .range = zoom_.value_or(wholeRange()),
                       .lines = {{picture_.label, placesOf(shown)}},
                       .faint = placesOf(picture_.dominated)};
    if (picture_.countsMutants) {
        chart.across = mouse_ == Mouse::Sweeping ? tr("Inputs in all") : tr("Inputs");
        chart.up = tr("Caught by outputs (%)");
        chart.ceiling = 100;
        chart.ceilingLabel = counted(picture_.ceiling, tr("%1 mutant"), tr("%1 mutants"));
    } else if (!picture_.paperAxes) {
        chart.ceiling = picture_.ceiling;
        chart.ceilingLabel = tr("all %1 that affect the target").arg(picture_.ceiling);
    }
    for (const FrontPicture::Run& run : picture_.others) {
        chart.lines.push_back({run.label, placesOf(run.points)});
    }
    chart.markers = markersOf(shown, chart.range);
    chart.dotLabel = tr("proved shortest");
    chart.cursor = picture_.budget;
    setChart(std::move(chart));
}

void FrontChart::zoomBy(double factor) {
    zoomAbout(selected_ ? placeOf(points()[*selected_]) : chart().range.center(), factor);
}

void FrontChart::resetZoom() {
    zoom_.reset();
    redraw();
}

void FrontChart::zoomAbout(QPointF place, double factor) {
    constexpr double kLeastSpan = 2;
    const QRectF range = chart().range;
    const QRectF whole = wholeRange();
    const double across = std::clamp(range.width() / factor, kLeastSpan, whole.width()) / range.width();
    const double up = std::clamp(whole.height() * range.width() * across / whole.width(),
                                 std::min(kLeastSpan, whole.height()), whole.height()) /
                      range.height();
    showRange({place.x() - (place.x() - range.left()) * across, place.y() - (place.y() - range.top()) * up,
               range.width() * across, range.height() * up});
}

void FrontChart::showRange(QRectF range) {
    const QRectF whole = wholeRange();
    range.moveTo(std::max(std::min(range.left(), whole.width() - range.width()), 0.0),
                 std::max(std::min(range.top(), whole.height() - range.height()), 0.0));
    zoom_ = range.width() < whole.width() * 0.999 ? std::optional(range) : std::nullopt;
    redraw();
}

std::vector<int> FrontChart::pointsNear(QPoint position) const {
    constexpr double kReach = 28;
    double least = kReach;
    std::vector<int> nearest;
    for (int i = 0; i < std::ssize(points()); ++i) {
        const double distance = QLineF(position, positionOf(i)).length();
        if (distance < least) {
            least = distance;
            nearest = {i};
        } else if (!nearest.empty() && placeOf(points()[i]) == placeOf(points()[nearest.front()])) {
            nearest.push_back(i);
        }
    }
    return nearest;
}

QString FrontChart::toolTipAt(QPoint position) const {
    QStringList lines;
    const std::vector<int> near = picture_.past ? std::vector<int>() : pointsNear(position);
    for (const int index : near) {
        lines << points()[index].details;
    }
    if (near.size() > 1 && mouse_ == Mouse::Selecting) {
        lines << tr("Click again for the next of these.");
    }
    return near.empty() ? toolTip() : plainToolTip(lines.join(QStringLiteral("\n\n")));
}

void FrontChart::setHovered(std::optional<int> index) {
    if (std::exchange(hovered_, index) != index) {
        setCursor(index ? Qt::PointingHandCursor : Qt::ArrowCursor);
        redraw();
        Q_EMIT hovered(index);
    }
}

bool FrontChart::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
        return true;
    }
    case QEvent::Hide:
    case QEvent::Leave: setHovered(std::nullopt); break;
    default: break;
    }
    return Plot::event(event);
}

bool FrontChart::sweep(const QMouseEvent* event) {
    if (mouse_ != Mouse::Sweeping || !event->buttons().testFlag(Qt::LeftButton)) {
        return false;
    }
    // A pixel may stand for several inputs, and a press on a marker must not fall just short of it.
    constexpr double kGrip = 6;
    const std::vector<int> near = pointsNear(event->pos());
    const bool isOnPoint = !near.empty() && QLineF(event->pos(), positionOf(near.front())).length() < kGrip;
    setHovered(std::nullopt);
    Q_EMIT swept(isOnPoint ? points()[near.front()].at.x() : std::max(qRound(placeAt(event->position()).x()), 0));
    return true;
}

void FrontChart::mousePressEvent(QMouseEvent* event) {
    grip_ = placeAt(event->position());
    if (sweep(event) || event->button() != Qt::LeftButton) {
        return;
    }
    const std::vector<int> near = pointsNear(event->pos());
    const auto current = std::ranges::find(near, selected_.value_or(-1));
    if (near.empty()) {
        // Zoomed in, a press on nothing begins a drag.
        if (!zoom_) {
            Q_EMIT chosen(std::nullopt);
        }
    } else if (selected_ && event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        Q_EMIT compared(near.front());
    } else {
        Q_EMIT chosen(current == near.end() || current + 1 == near.end() ? near.front() : *(current + 1));
    }
}

void FrontChart::mouseMoveEvent(QMouseEvent* event) {
    if (sweep(event)) {
        return;
    }
    if (zoom_ && event->buttons() != Qt::NoButton) {
        showRange(zoom_->translated(grip_ - placeAt(event->position())));
        return;
    }
    const std::vector<int> near = pointsNear(event->pos());
    setHovered(near.empty() || picture_.past ? std::nullopt : std::optional(near.front()));
}

void FrontChart::mouseDoubleClickEvent(QMouseEvent* event) {
    pointsNear(event->pos()).empty() ? resetZoom() : mousePressEvent(event);
}

void FrontChart::wheelEvent(QWheelEvent* event) {
    zoomAbout(placeAt(event->position()), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void FrontChart::keyPressEvent(QKeyEvent* event) {
    constexpr int kPage = 10;
    const int last = static_cast<int>(points().size()) - 1;
    const bool comparing = selected_ && event->modifiers().testFlag(Qt::ShiftModifier);
    const std::optional<int> from = comparing && compared_ ? compared_ : selected_;
    const auto choose = [&](int index) {
        if (last >= 0) {
            index = std::clamp(index, 0, last);
            Q_EMIT comparing ? compared(index) : chosen(index);
        }
    };
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Down: choose(from.value_or(last + 1) - 1); break;
    case Qt::Key_Right:
    case Qt::Key_Up: choose(from.value_or(-1) + 1); break;
    case Qt::Key_PageDown: choose(from.value_or(last + 1) - kPage); break;
    case Qt::Key_PageUp: choose(from.value_or(-1) + kPage); break;
    case Qt::Key_Home: choose(0); break;
    case Qt::Key_End: choose(last); break;
    case Qt::Key_Escape: Q_EMIT chosen(std::nullopt); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(1.5); break;
    case Qt::Key_Minus: zoomBy(1 / 1.5); break;
    case Qt::Key_0: resetZoom(); break;
    case Qt::Key_Space:
    case Qt::Key_Enter:
    case Qt::Key_Return: Q_EMIT activated(); break;
    default: Plot::keyPressEvent(event);
    }
}

} // namespace pathfront::inline panels
