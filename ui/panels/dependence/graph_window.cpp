#include "ui/panels/dependence/graph_window.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QGraphicsPathItem>
#include <QGraphicsView>
#include <QGuiApplication>
#include <QWheelEvent>

#include <cmath>

namespace pathfront::inline panels {
namespace {

QRectF nodeBox(const DependenceGraph& graph, int node) {
    QRectF box({}, graph.shape.nodes[node]);
    box.moveCenter(graph.answer.layout.centres[node]);
    return box;
}

/// Where a line from the middle of a box leaves it.
QPointF borderToward(const QRectF& box, QPointF point) {
    const QPointF way = point - box.center();
    return box.center() +
           way / std::max({2 * std::abs(way.x()) / box.width(), 2 * std::abs(way.y()) / box.height(), 1e-6});
}

} // namespace

GraphWindow::GraphWindow(QWidget* parent)
    : QDialog(parent), view_(new QGraphicsView(new QGraphicsScene(this))),
      everyEdge_(new QCheckBox(tr("Every dependence"))), note_(wordWrapped(quietLabel())) {
    setWindowTitle(tr("Dependence Graph"));
    resize(860, 560);
    view_->setRenderHint(QPainter::Antialiasing);
    view_->setDragMode(QGraphicsView::ScrollHandDrag);
    view_->setTransformationAnchor(QGraphicsView::AnchorUnderMouse);
    view_->setProperty("card", true);
    view_->viewport()->installEventFilter(this);
    describeControl(view_, tr("Dependence graph"), tr("Click a transition to single out its edges. The wheel zooms."));
    describeControl(everyEdge_, everyEdge_->text(), tr("Show more than the shortest chain from each transition"));
    setLayout(vbox({{view_, 1}, hbox({{note_, 1}, everyEdge_})}));
    connect(everyEdge_, &QCheckBox::toggled, this, &GraphWindow::layOut);
    connect(view_->scene(), &QGraphicsScene::selectionChanged, this, &GraphWindow::followSelection,
            Qt::QueuedConnection);
}

void GraphWindow::setSubject(const DependenceSubject& subject) {
    subject_ = subject;
    layOut();
}

void GraphWindow::layOut() {
    job_.cancel();
    graph_ = {};
    draw();
    everyEdge_->setVisible(subject_.target.has_value());
    if (isVisible() && subject_.machine) {
        note_->setText(tr("Laying out…"));
        job_.start([subject = subject_, chainsOnly = !everyEdge_->isChecked(), font = font()](
                       const std::stop_token& stop) { return dependenceGraphOf(subject, chainsOnly, font, stop); },
                   [this](DependenceGraph graph) {
                       graph_ = std::move(graph);
                       draw();
                       fit();
                   });
    }
}

void GraphWindow::draw() {
    const QPalette colors = QGuiApplication::palette();
    edges_.clear();
    view_->scene()->clear();
    for (int edge = 0; edge < std::ssize(graph_.edges); ++edge) {
        drawEdge(edge);
    }
    for (int node = 0; node < graph_.names.size(); ++node) {
        const bool isTarget = graph_.transitions[node] == subject_.target;
        QPainterPath outline;
        outline.addRoundedRect(nodeBox(graph_, node), 8, 8);
        QGraphicsPathItem* item =
            view_->scene()->addPath(outline, QPen(colorOf(Tone::Quiet, colors)),
                                    colors.brush(isTarget ? QPalette::Highlight : QPalette::Button));
        item->setFlag(QGraphicsItem::ItemIsSelectable);
        item->setData(0, node);
        auto* name = new QGraphicsSimpleTextItem(graph_.names[node], item);
        name->setFont(font());
        name->setBrush(colorOf(isTarget ? Tone::OnAccent : Tone::Text, colors));
        name->setPos(nodeBox(graph_, node).center() - name->boundingRect().center());
    }
    view_->setSceneRect(view_->scene()->itemsBoundingRect().adjusted(-20, -20, 20, 20));

    QStringList notes{
        tr("An arrow leads to a transition that depends on its start: solid for data, dashed for control.")};
    if (graph_.leftOut > 0) {
        notes << (subject_.target
                      ? tr("These %1 are the nearest to the target; %L2 more are left out.")
                      : tr("These are the first %1; %L2 more are left out. Choose a target to see its part."))
                     .arg(graph_.names.size())
                     .arg(graph_.leftOut);
    }
    note_->setText((notes << graph_.answer.message).join(u' '));
}

void GraphWindow::drawEdge(int index) {
    const QRectF from = nodeBox(graph_, graph_.shape.edges[index].source);
    const QRectF to = nodeBox(graph_, graph_.shape.edges[index].target);
    QList<QPointF> course = graph_.answer.layout.courses.value(index);
    course.removeIf([&](QPointF point) {
        constexpr QMarginsF kClearance(10, 10, 10, 10);
        return (from + kClearance).contains(point) || (to + kClearance).contains(point);
    });
    course.prepend(borderToward(from, course.isEmpty() ? to.center() : course.first()));
    course.append(borderToward(to, course.last()));

    QPainterPath path(course.first());
    for (qsizetype i = 1; i + 1 < course.size(); ++i) {
        path.quadTo(course[i], (course[i] + course[i + 1]) / 2);
    }
    path.lineTo(course.last());
    const bool data = graph_.edges[index].data;
    const QColor color = colorOf(data ? Tone::Accent : Tone::Warning, QGuiApplication::palette());
    edges_.push_back(view_->scene()->addPath(path, QPen(color, 1.3, data ? Qt::SolidLine : Qt::DashLine)));
    edges_.back()->setToolTip(plainToolTip(graph_.edges[index].sentence));

    auto* head = new QGraphicsPolygonItem(QPolygonF({{0, 0}, {-9, -3.5}, {-9, 3.5}}), edges_.back());
    head->setPen(Qt::NoPen);
    head->setBrush(color);
    head->setPos(course.last());
    head->setRotation(-QLineF(course[course.size() - 2], course.last()).angle());
}

void GraphWindow::followSelection() {
    const QList<QGraphicsItem*> selected = view_->scene()->selectedItems();
    const int node = selected.isEmpty() ? -1 : selected.first()->data(0).toInt();
    for (int i = 0; i < std::ssize(edges_); ++i) {
        const GraphEdge& edge = graph_.shape.edges[i];
        edges_[i]->setOpacity(node < 0 || edge.source == node || edge.target == node ? 1 : 0.12);
    }
    if (node >= 0) {
        Q_EMIT transitionClicked(graph_.transitions[node]);
    }
}

void GraphWindow::fit() {
    view_->fitInView(view_->sceneRect(), Qt::KeepAspectRatio);
    if (view_->transform().m11() > 1) {
        view_->resetTransform();
    }
}

bool GraphWindow::event(QEvent* event) {
    const bool handled = QDialog::event(event);
    switch (event->type()) {
    case QEvent::Show: layOut(); break;
    case QEvent::Resize: fit(); break;
    case QEvent::StyleChange: draw(); break;
    default: break;
    }
    return handled;
}

bool GraphWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Wheel) {
        return false;
    }
    const double zoom = view_->transform().m11();
    const double wanted = zoom * std::pow(1.2, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0);
    const double factor = std::clamp(wanted, 0.05, 4.0) / zoom;
    view_->scale(factor, factor);
    return true;
}

} // namespace pathfront::inline panels
