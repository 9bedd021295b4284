#include "ui/search/front_chart.h"

#include "ui/search/front_plot.h"
#include "ui/theme/controls.h"

#include <QKeyEvent>
#include <QToolTip>
#include <QVBoxLayout>

namespace pathfront {

FrontChart::FrontChart(QWidget* parent) : QWidget(parent), plot_(new FrontPlot) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(140);
    describeControl(this, tr("Front"),
                    tr("Each point is a test that fires the target.\n"
                       "Click or use the arrow keys to select one, and press Space to pick it."));
    // Qt Charts cannot tell which point was clicked, so the plot only draws.
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    (new QVBoxLayout(this))->addWidget(plot_);
    layout()->setContentsMargins({});
}

void FrontChart::setPoints(std::vector<ChartPoint> points, int ceiling) {
    points_ = std::move(points);
    selected_.reset();
    QList<QPoint> places;
    for (const ChartPoint& point : points_) {
        places << point.at;
    }
    plot_->setLine(places, ceiling);
    showMarkers();
}

void FrontChart::setSelected(std::optional<int> index) {
    selected_ = index;
    showMarkers();
}

QPoint FrontChart::positionOf(int index) const {
    return plot_->mapToParent(plot_->positionOf(points_[index].at));
}

void FrontChart::showMarkers() {
    std::vector<FrontPlot::Marker> markers;
    for (int i = 0; i < std::ssize(points_); ++i) {
        if (markers.empty() || markers.back().at != points_[i].at) {
            markers.push_back({.at = points_[i].at, .hovered = points_[i].at == hovered_});
        }
        FrontPlot::Marker& marker = markers.back();
        ++marker.points;
        marker.picked = marker.picked || points_[i].picked;
        marker.selected = marker.selected || selected_ == i;
    }
    plot_->setMarkers(std::move(markers), hasFocus());
}

std::vector<int> FrontChart::pointsNear(QPoint position) const {
    constexpr double kReach = 28;
    double least = kReach;
    std::vector<int> nearest;
    for (int i = 0; i < std::ssize(points_); ++i) {
        const double distance = QLineF(position, positionOf(i)).length();
        if (distance < least) {
            least = distance;
            nearest = {i};
        } else if (!nearest.empty() && points_[i].at == points_[nearest.front()].at) {
            nearest.push_back(i);
        }
    }
    return nearest;
}

QString FrontChart::toolTipAt(QPoint position) const {
    QStringList lines;
    const std::vector<int> near = pointsNear(position);
    for (const int index : near) {
        lines << points_[index].details;
    }
    if (near.size() > 1) {
        lines << tr("Click again for the next of these.");
    }
    return near.empty() ? toolTip() : plainToolTip(lines.join(QStringLiteral("\n\n")));
}

void FrontChart::setHovered(std::optional<QPoint> place) {
    if (std::exchange(hovered_, place) != place) {
        setCursor(place ? Qt::PointingHandCursor : Qt::ArrowCursor);
        showMarkers();
    }
}

bool FrontChart::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
        return true;
    }
    case QEvent::Leave: setHovered(std::nullopt); break;
    case QEvent::FocusIn:
    case QEvent::FocusOut: showMarkers(); break;
    default: break;
    }
    return QWidget::event(event);
}

void FrontChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const std::vector<int> near = pointsNear(event->pos());
    if (near.empty()) {
        Q_EMIT chosen(std::nullopt);
        return;
    }
    const auto current = std::ranges::find(near, selected_.value_or(-1));
    Q_EMIT chosen(current == near.end() || current + 1 == near.end() ? near.front() : *(current + 1));
}

void FrontChart::mouseMoveEvent(QMouseEvent* event) {
    const std::vector<int> near = pointsNear(event->pos());
    setHovered(near.empty() ? std::nullopt : std::optional(points_[near.front()].at));
}

void FrontChart::keyPressEvent(QKeyEvent* event) {
    const int last = static_cast<int>(points_.size()) - 1;
    const auto choose = [this, last](int index) {
        if (last >= 0) {
            Q_EMIT chosen(std::clamp(index, 0, last));
        }
    };
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Down: choose(selected_.value_or(last + 1) - 1); break;
    case Qt::Key_Right:
    case Qt::Key_Up: choose(selected_.value_or(-1) + 1); break;
    case Qt::Key_Home: choose(0); break;
    case Qt::Key_End: choose(last); break;
    case Qt::Key_Escape: Q_EMIT chosen(std::nullopt); break;
    case Qt::Key_Space:
    case Qt::Key_Enter:
    case Qt::Key_Return: Q_EMIT activated(); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace pathfront
