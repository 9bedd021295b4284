#include "ui/panels/search/overview.h"

#include "core/generate/fronts/choosing.h"
#include "core/generate/fronts/observability.h"
#include "ui/widgets/chart/chart_marks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QSlider>
#include <QStyledItemDelegate>

namespace pathfront::inline panels {
namespace {

/// Paints a cell of a TargetsModel as its row's front, with the chosen point marked.
class FrontThumbnail : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return QSize(7, 2) * option.fontMetrics.height();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const auto& [found, chosen] = entryAt(index);
        if (!found.hasPoints()) {
            return;
        }
        QList<QPointF> places;
        for (const FrontPoint& point : found.front->points) {
            places << QPointF(static_cast<double>(point.stimuli.size()), point.affectingFired);
        }
        const QRectF range(0, 0, std::max(places.last().x(), 1.0) * 1.1, found.front->affectingCount);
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
        if (chosen) {
            painter->setBrush(accent);
            painter->drawEllipse(projection.map(places[static_cast<qsizetype>(*chosen)]), 2.8, 2.8);
        }
        painter->restore();
    }

private:
    static const TargetsModel::Row& entryAt(const QModelIndex& index) {
        return static_cast<const TargetsModel*>(index.model())->entries()[index.row()];
    }

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (entryAt(index).found.hasPoints()) {
            option->text.clear();
        }
    }
};

/// What a worker may hold of a row: its SearchRecord goes on changing in the window's thread.
struct ChosenPoint {
    MachineRef machine;
    std::shared_ptr<const TargetFront> front;
    std::size_t point = 0;

    const std::vector<Stimulus>& stimuli() const { return front->points[point].stimuli; }

    TestCase test(bool extend, const std::stop_token& stop) const {
        const auto further =
            extend ? ObservabilityCheck(machine, front->target).extension(stimuli(), stop) : std::nullopt;
        return extendedTest(testOf(machine, *front, point), machine, stimuli(),
                            further.value_or(std::vector<Stimulus>()));
    }
};

std::vector<ChosenPoint> chosenPointsOf(const std::vector<TargetsModel::Row>& rows) {
    std::vector<ChosenPoint> points;
    for (const auto& [found, chosen] : rows) {
        if (chosen) {
            points.push_back({found.search->machine, found.front, *chosen});
        }
    }
    return points;
}

} // namespace

Overview::Overview(const Document& document, const SearchSession& session, Suite& suite)
    : document_(document), session_(session), suite_(suite), targets_(new TargetsModel(session, this)),
      rules_(new ChoiceBar), table_(new QTreeView), budget_(new QSlider(Qt::Horizontal)), total_(headingLabel()),
      summary_(shrinkable(quietLabel())), extend_(new QCheckBox) {
    pick_ = makeAction(themedIcon("add"), tr("Pick All"), tr("Add the chosen test of each target to the suite"), this,
                       &Overview::pick);
    buildLayout();
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated}) {
        connect(table_, signal, this, [this](const QModelIndex& index) {
            Q_EMIT targetChosen(index.row(), targets_->entries()[index.row()].chosen);
        });
    }
    connect(rules_, &ChoiceBar::ruleChosen, this, [this](const ChoiceRule& rule) {
        rule_ = rule;
        fitting_.cancel();
        followSession();
    });
    connect(budget_, &QSlider::valueChanged, this, [this](int steps) {
        wantedSteps_ = steps;
        rule_ = nullptr;
        rules_->release();
        chooseWithinBudget();
    });
    connect(&session, &SearchSession::resultsChanged, this, &Overview::followSession);
    document.listen(Document::Replaced, this, [this] {
        picking_.cancel();
        counting_.cancel();
        rules_->chooseShortest();
    });
    rules_->chooseShortest();
}

void Overview::buildLayout() {
    showAsTable(table_, targets_, tr("Targets"), tr("Click a transition, here or on the diagram, to see its front"));
    table_->setItemDelegateForColumn(TargetsModel::Front, new FrontThumbnail(this));
    table_->header()->resizeSection(TargetsModel::Target, 13 * fontInfo().pixelSize());
    table_->header()->resizeSection(TargetsModel::Front, 8 * fontInfo().pixelSize());
    table_->viewport()->setCursor(Qt::PointingHandCursor);
    describeControl(budget_, tr("Total steps"), tr("Chooses the best set of tests with at most so many inputs in all"));
    describeControl(extend_, tr("Extend"),
                    tr("These tests would pass if their targets did nothing. When they are picked, add the fewest "
                       "inputs that show each target's work, beyond the total above."));
    total_->setMinimumWidth(3 * fontInfo().pixelSize());
    extend_->setMinimumWidth(1);

    QLayout* budget = hbox({quietLabel(tr("Total steps")), {budget_, 1}, total_});
    QLayout* foot = hbox({{summary_, 1}, actionButton(pick_)});
    applyLayout(this, vbox({rules_, budget, {table_, 1}, extend_, foot}, 8));
}

void Overview::showEvent(QShowEvent* /*event*/) {
    followSession();
}

void Overview::followSession() {
    if (!isVisible() || !session_.machine()) {
        return;
    }
    Rows rows;
    std::size_t most = 0;
    for (const Transition& transition : session_.machine()->model().written().transitions) {
        const FoundFront found = session_.found(transition);
        rows.push_back({found});
        if (found.hasPoints()) {
            most += found.front->points[*mostThoroughPoint(*found.front)].stimuli.size();
            rows.back().chosen = rule_ ? rule_(*found.front) : std::nullopt;
        }
    }
    const QSignalBlocker keepRule(budget_);
    budget_->setMaximum(static_cast<int>(most));
    if (!rule_) {
        budget_->setValue(wantedSteps_);
    }
    budget_->setPageStep(std::max(budget_->maximum() / 20, 1));
    const bool same =
        std::ranges::equal(rows, targets_->entries(), {}, &TargetsModel::Row::found, &TargetsModel::Row::found);
    if (!rule_ && same) {
        rows = targets_->entries();
    }
    showChoice(std::move(rows));
    if (!rule_ && !same) {
        chooseWithinBudget();
    }
}

void Overview::chooseWithinBudget() {
    std::vector<std::shared_ptr<const TargetFront>> fronts;
    for (const TargetsModel::Row& row : targets_->entries()) {
        fronts.push_back(row.found.front);
    }
    total_->setText(locale().toString(budget_->value()));
    pick_->setEnabled(false);
    fitting_.start([fronts, steps = budget_->value()] { return bestSetWithin(fronts, steps); },
                   [this](const std::vector<std::optional<std::size_t>>& chosen) {
                       Rows rows = targets_->entries();
                       for (std::size_t i = 0; i < rows.size(); ++i) {
                           rows[i].chosen = chosen[i];
                       }
                       showChoice(std::move(rows));
                   });
}

void Overview::showChoice(Rows rows) {
    qint64 tests = 0;
    qint64 steps = 0;
    qint64 fired = 0;
    double share = 0;
    for (const auto& [found, chosen] : rows) {
        fired += found.hasPoints() ? 1 : 0;
        if (chosen) {
            ++tests;
            steps += std::ssize(found.front->points[*chosen].stimuli);
            share += static_cast<double>(found.front->points[*chosen].affectingFired) / found.front->affectingCount;
        }
    }
    targets_->setEntries(std::move(rows));
    if (rule_) {
        const QSignalBlocker keepRule(budget_);
        budget_->setValue(static_cast<int>(steps));
    }
    total_->setText(locale().toString(budget_->value()));
    summary_->setText(
        tr("%1 · %2 · %3% thorough")
            .arg(counted(tests, tr("%1 test"), tr("%1 tests")), counted(steps, tr("%1 step"), tr("%1 steps")))
            .arg(qRound(100 * share / static_cast<double>(std::max<qint64>(fired, 1)))));
    summary_->setToolTip(tr("The mean share of affecting transitions covered, over the targets that have a front"));
    pick_->setEnabled(tests > 0 && !picking_.isRunning());
    countWeakTests();
}

void Overview::countWeakTests() {
    if (session_.status() != SearchSession::Status::Idle) {
        counting_.cancel();
        extend_->hide();
        return;
    }
    counting_.start(
        [points = chosenPointsOf(targets_->entries())](const std::stop_token& stop) {
            return std::ranges::count_if(points, [&](const ChosenPoint& chosen) {
                return !stop.stop_requested() &&
                       !ObservabilityCheck(chosen.machine, chosen.front->target).shows(chosen.stimuli());
            });
        },
        [this](qint64 weak) {
            extend_->setText(counted(weak, tr("Extend the %1 that does not show its target's work"),
                                     tr("Extend the %1 that do not show their target's work")));
            extend_->setVisible(weak > 0);
        });
}

void Overview::pick() {
    std::vector<std::shared_ptr<const SearchRecord>> searches;
    for (const auto& [found, chosen] : targets_->entries()) {
        if (chosen) {
            searches.push_back(found.search);
        }
    }
    pick_->setEnabled(false);
    picking_.start(
        [points = chosenPointsOf(targets_->entries()), extend = extend_->isChecked()](const std::stop_token& stop) {
            std::vector<TestCase> tests;
            for (std::size_t i = 0; i < points.size() && !stop.stop_requested(); ++i) {
                tests.push_back(points[i].test(extend, stop));
            }
            return tests;
        },
        [this, searches](std::vector<TestCase> tests) {
            std::map<const SearchRecord*, TestSuite> origins;
            std::vector<const SearchRecord*> order;
            for (std::size_t i = 0; i < tests.size(); ++i) {
                if (!suite_.contains(tests[i].id)) {
                    if (!origins.contains(searches[i].get())) {
                        origins[order.emplace_back(searches[i].get())] = originOf(*searches[i], document_);
                    }
                    origins[searches[i].get()].tests.push_back(std::move(tests[i]));
                }
            }
            if (!order.empty()) {
                suite_.undoStack().beginMacro(tr("Pick Tests"));
                for (const SearchRecord* search : order) {
                    suite_.addAll(std::move(origins[search]));
                }
                suite_.undoStack().endMacro();
            }
            pick_->setEnabled(!chosenPointsOf(targets_->entries()).empty());
        });
}

} // namespace pathfront::inline panels
