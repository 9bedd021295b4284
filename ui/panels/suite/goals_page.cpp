#include "ui/panels/suite/goals_page.h"

#include "ui/panels/suite/goal_status_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_model.h"

#include <QHeaderView>

namespace pathfront::inline panels {
namespace {

class GoalsModel : public TableModel {
public:
    enum Column { GoalName, Verdict, Detail };

    struct Row {
        std::string name;
        ElementId element = 0;
        GoalStatusView statusView = GoalStatusView::Open;
        std::string detail; ///< the reason, or the first test that meets it
        std::size_t tests = 0;
    };

    GoalsModel(const SuiteContext& context, QObject* parent)
        : TableModel({Suite::tr("Goal"), Suite::tr("Verdict"), Suite::tr("Why")}, parent), context_(context) {
        connect(&context.assessment, &SuiteAssessment::coverageReported, this, &GoalsModel::refresh);
        connect(&context.cover, &CoverSession::changed, this, &GoalsModel::refresh);
    }

    const Row& at(int row) const { return rows_[row]; }

    QString text(int row, int column) const override {
        const Row& goal = rows_[row];
        if (column == Verdict) {
            return wordFor(goal.statusView, context_.assessment.criterion());
        }
        const QString words = QString::fromStdString(column == GoalName ? goal.name : goal.detail);
        return column == Detail && goal.tests > 1
                   ? Suite::tr("%1 and %2 more").arg(words, QString::number(goal.tests - 1))
                   : words;
    }

protected:
    int rows() const override { return static_cast<int>(rows_.size()); }

    bool isQuiet(int /*row*/, int column) const override { return column == Detail; }

    QVariant icon(int row) const override { return iconFor(rows_[row].statusView); }

private:
    void refresh() {
        const Criterion criterion = context_.assessment.criterion();
        const CoverageReport* coverageReport = context_.assessment.coverageOf(criterion);
        const bool verdictsAreNew = sender() == &context_.cover;
        if (coverageReport != nullptr && coverageReport == shown_ && !verdictsAreNew) {
            return;
        }
        beginResetModel();
        shown_ = coverageReport;
        rows_.clear();
        for (const CoverageReport::Entry& goal :
             coverageReport != nullptr ? coverageReport->goals : std::span<const CoverageReport::Entry>()) {
            Row row{goal.name, goal.element, statusViewOf(context_, criterion, goal), {}, goal.tests.size()};
            if (!goal.tests.empty()) {
                row.detail = context_.suite.picks()[goal.tests.front()].test.name;
            } else if (const Goal* verdict = context_.cover.verdictOn(criterion, goal.name)) {
                row.detail = verdict->reason;
            }
            rows_.push_back(std::move(row));
        }
        std::ranges::stable_sort(rows_, {}, &Row::statusView);
        endResetModel();
    }

    SuiteContext context_;
    const CoverageReport* shown_ = nullptr;
    std::vector<Row> rows_;
};

QString sentenceOn(const GoalsModel::Row& goal, Criterion criterion) {
    const QString name = QString::fromStdString(goal.name);
    if (goal.statusView == GoalStatusView::Open && criterion == Criterion::Mutants) {
        return Suite::tr("Every test would pass with this mistake in %1.").arg(name);
    }
    const QString verdict = wordFor(goal.statusView, criterion);
    const QString detail = QString::fromStdString(goal.detail);
    if (goal.tests > 0) {
        return Suite::tr("%1 is %2 by the test “%3”.").arg(name, verdict, detail);
    }
    return detail.isEmpty() ? Suite::tr("%1 is %2.").arg(name, verdict)
                            : Suite::tr("%1 is %2: %3.").arg(name, verdict, detail);
}

class CriteriaModel : public TableModel {
public:
    enum Column { Title, Share, Summary };

    CriteriaModel(const SuiteContext& context, QObject* parent)
        : TableModel({Suite::tr("Criterion"), Suite::tr("Share"), Suite::tr("Goals")}, parent), context_(context) {
        const auto refresh = [this] { Q_EMIT dataChanged(index(0, Title), index(rowCount() - 1, Summary)); };
        connect(&context.assessment, &SuiteAssessment::coverageReported, this, refresh);
        connect(&context.cover, &CoverSession::changed, this, refresh);
    }

protected:
    int rows() const override { return static_cast<int>(kCriterionNames.size()); }

    QString text(int row, int column) const override {
        const Criterion criterion = kCriterionNames[row].first;
        if (column != Share) {
            return column == Title ? titleOf(criterion) : coverageSummary(context_, criterion);
        }
        const std::optional<double> share = coveredShare(context_, criterion);
        // Rounded down, so that 100% means all that can be met. The nudge keeps 0.29 from becoming 28%.
        return share ? Suite::tr("%1%").arg(static_cast<int>(*share * 100 + 1e-9)) : QString();
    }

    bool isQuiet(int /*row*/, int column) const override { return column == Summary; }

private:
    SuiteContext context_;
};

} // namespace

QWidget* goalsPage(const SuiteContext& context) {
    auto* list = new QTreeView;
    auto* goals = new GoalsModel(context, list);
    showAsTable(list, goals, Suite::tr("Goals"), Suite::tr("Select a goal to see it on the diagram"));
    list->header()->setSectionResizeMode(GoalsModel::Verdict, QHeaderView::ResizeToContents);
    QLabel* reason = wordWrapped(shrinkable(plainLabel()));
    reason->setTextInteractionFlags(Qt::TextSelectableByMouse);
    reason->setProperty("notice", true);
    reason->hide();

    QWidget* page = widgetWith(vbox({{list, 1}, reason}), kPageMargins);

    QObject::connect(goals, &GoalsModel::modelReset, page, [list, reason, &assessment = context.assessment] {
        // Names that are sentences, as those of mutants are, need the whole width.
        list->header()->setSectionResizeMode(GoalsModel::GoalName, QHeaderView::Interactive);
        list->resizeColumnToContents(GoalsModel::GoalName);
        const bool mutants = assessment.criterion() == Criterion::Mutants;
        const bool sentences = mutants || list->columnWidth(GoalsModel::GoalName) > 15 * list->fontInfo().pixelSize();
        list->setTextElideMode(mutants ? Qt::ElideRight : Qt::ElideMiddle);
        list->setColumnHidden(GoalsModel::Detail, sentences);
        list->header()->setStretchLastSection(!sentences);
        if (sentences) {
            list->header()->setSectionResizeMode(GoalsModel::GoalName, QHeaderView::Stretch);
        }
        reason->hide();
    });
    const auto show = [list, goals, reason, &selection = context.selection,
                       &assessment = context.assessment](const QModelIndex& index) {
        constexpr int kLongestReason = 600;
        const GoalsModel::Row& goal = goals->at(index.row());
        reason->setText(sentenceOn(goal, assessment.criterion()).left(kLongestReason));
        reason->setVisible(list->isColumnHidden(GoalsModel::Detail) ||
                           (goal.statusView != GoalStatusView::Open && goal.statusView != GoalStatusView::Covered));
        selection.reveal(goal.element);
    };
    QObject::connect(list, &QTreeView::clicked, page, show);
    QObject::connect(list->selectionModel(), &QItemSelectionModel::selectionChanged, page,
                     [show](const QItemSelection& chosen) {
                         if (!chosen.isEmpty()) {
                             show(chosen.first().topLeft());
                         }
                     });
    return page;
}

QWidget* criteriaPage(const SuiteContext& context) {
    auto* list = new QTreeView;
    showAsTable(list, new CriteriaModel(context, list), Suite::tr("Criteria"),
                Suite::tr("Click a criterion to see its coverage on the diagram"));
    list->header()->setSectionResizeMode(CriteriaModel::Title, QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(CriteriaModel::Share, QHeaderView::ResizeToContents);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated}) {
        QObject::connect(list, signal, list, [&assessment = context.assessment](const QModelIndex& index) {
            assessment.setCriterion(kCriterionNames[index.row()].first);
        });
    }
    return widgetWith(vbox({list}), kPageMargins);
}

} // namespace pathfront::inline panels
