#include "ui/panels/search/overview.h"

#include "ui/widgets/chart/chart_marks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace pathfront::inline panels {
namespace {

/// Paints a cell of a TargetsModel as its row's front.
class FrontThumbnail : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return QSize(7, 2) * option.fontMetrics.height();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const FoundFront& found = entryAt(index);
        if (!found.hasPoints()) {
            return;
        }
        QList<QPointF> places;
        for (const FrontPoint& point : found.front->points) {
            places << QPointF(static_cast<double>(point.stimuli.size()), found.front->heightOf(point));
        }
        const QRectF range(0, 0, std::max(places.last().x(), 1.0) * 1.1, std::max(found.front->ceiling(), 1));
        const QRectF area = QRectF(option.rect).adjusted(6, 5, -10, -4);
        const QTransform projection = fitting(range, area);
        const QPolygonF line = projection.map(QPolygonF(stairs(places, range.right())));
        const QColor accent = QGuiApplication::palette().color(QPalette::Highlight);

        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(translucent(accent, 0.12F));
        painter->drawPolygon(QPolygonF(line) << area.bottomRight() << QPointF(line.first().x(), area.bottom()));
        painter->setPen(QPen(accent, 1.2));
        painter->drawPolyline(line);

        painter->restore();
    }

private:
    static const FoundFront& entryAt(const QModelIndex& index) {
        return static_cast<const TargetsModel*>(index.model())->entries()[index.row()];
    }

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (entryAt(index).hasPoints()) {
            option->text.clear();
        }
    }
};

} // namespace

Overview::Overview(const SearchSession& session) : session_(session), targets_(new TargetsModel(session, this)) {
    auto* table = new QTreeView;
    showAsTable(table, targets_, tr("Targets"), tr("Click a transition, here or on the diagram, to see its front"));
    table->setItemDelegateForColumn(TargetsModel::Front, new FrontThumbnail(this));
    table->header()->resizeSection(TargetsModel::Target, 13 * fontInfo().pixelSize());
    table->header()->resizeSection(TargetsModel::Front, 8 * fontInfo().pixelSize());
    table->viewport()->setCursor(Qt::PointingHandCursor);
    QAction* suites = makeAction(themedIcon("front"), tr("Front of Suites"),
                                 tr("Search for the suites that catch the most for each number of inputs"), this,
                                 [this] { Q_EMIT suitesRequested(); });
    QLabel* hint = elided(quietLabel(tr("To choose a whole suite by its size:")));
    applyLayout(this, vbox({{table, 1}, hbox({{hint, 1}, actionButton(suites)})}, 8));

    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated}) {
        connect(table, signal, this, [this](const QModelIndex& index) { Q_EMIT targetChosen(index.row()); });
    }
    connect(&session, &SearchSession::resultsChanged, this, &Overview::followSession);
}

void Overview::showEvent(QShowEvent* /*event*/) {
    followSession();
}

void Overview::followSession() {
    if (!isVisible() || !session_.machine()) {
        return;
    }
    std::vector<FoundFront> rows;
    for (const Transition& transition : session_.machine()->model().written().transitions) {
        rows.push_back(session_.found(transition));
    }
    targets_->setEntries(std::move(rows));
}

} // namespace pathfront::inline panels
