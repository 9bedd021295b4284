#include "ui/panels/suite/coverage_pages.h"

#include "ui/panels/suite/goal_status_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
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
        Criterion criterion = Criterion::Transitions;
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
            return wordFor(goal.statusView, goal.criterion);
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
    void addRows(Criterion criterion, const CoverageReport& coverageReport) {
        for (const CoverageReport::Entry& goal : coverageReport.goals) {
            Row row{goal.name, goal.element, statusViewOf(context_, criterion, goal), {}, goal.tests.size(), criterion};
            if (!goal.tests.empty()) {
                row.detail = context_.suite.picks()[goal.tests.front()].test.name;
            } else if (const Goal* verdict = context_.cover.verdictOn(criterion, goal.name)) {
                row.detail = verdict->reason;
            }
            // Beside the default suite's goals, only the mutants that need attention are worth a row.
            if (criterion != Criterion::Default ||
                (row.statusView < GoalStatusView::Infeasible && !context_.suite.picks().empty())) {
                rows_.push_back(std::move(row));
            }
        }
    }

    void refresh() {
        std::vector<Criterion> criteria{context_.assessment.criterion()};
        if (criteria.front() == Criterion::Default) {
            criteria = {Criterion::Transitions, Criterion::Goals, Criterion::Default};
        }
        std::vector<const CoverageReport*> reports;
        std::ranges::transform(criteria, std::back_inserter(reports),
                               [this](Criterion each) { return context_.assessment.coverageOf(each); });
        const bool verdictsAreNew = sender() == &context_.cover;
        if (reports.front() != nullptr && reports == shown_ && !verdictsAreNew) {
            return;
        }
        beginResetModel();
        shown_ = reports;
        rows_.clear();
        for (std::size_t i = 0; i < reports.size(); ++i) {
            if (reports[i] != nullptr) {
                addRows(criteria[i], *reports[i]);
            }
        }
        std::ranges::stable_sort(rows_, {}, &Row::statusView);
        endResetModel();
    }

    SuiteContext context_;
    std::vector<const CoverageReport*> shown_;
    std::vector<Row> rows_;
};

QString sentenceOn(const GoalsModel::Row& goal) {
    const Criterion criterion = goal.criterion;
    const QString name = QString::fromStdString(goal.name);
    if (goal.statusView == GoalStatusView::Open && countsMutants(criterion)) {
        return Suite::tr("Every test would pass with this mistake in %1.").arg(name);
    }
    if (goal.statusView == GoalStatusView::Unseen) {
        return Suite::tr("No output can show this mistake in %1. Only an adapter that reports its state may.")
            .arg(name);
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
    int rows() const override { return static_cast<int>(criterionNames().size()); }

    QString text(int row, int column) const override {
        const Criterion criterion = criterionNames()[row].first;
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

/// After the requirement and its verdict comes a column for each test that meets any.
class RequirementsMatrix : public QAbstractTableModel {
public:
    enum Column { Requirement, Verdict, FirstTest };

    RequirementsMatrix(const SuiteContext& context, QObject* parent) : QAbstractTableModel(parent), context_(context) {
        connect(&context.assessment, &SuiteAssessment::coverageReported, this, &RequirementsMatrix::refresh);
    }

    ElementId elementAt(int row) const { return goals_[row].element; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(goals_.size());
    }

    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : FirstTest + static_cast<int>(tests_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const CoverageReport::Entry& goal = goals_[index.row()];
        const GoalStatusView statusView = statusViewOf(context_, Criterion::Requirements, goal);
        if (role == Qt::DecorationRole && index.column() == Requirement) {
            return iconFor(statusView);
        }
        if (role == Qt::TextAlignmentRole && index.column() >= FirstTest) {
            return Qt::AlignCenter;
        }
        if (role != Qt::DisplayRole) {
            return {};
        }
        if (index.column() < FirstTest) {
            return index.column() == Requirement ? QString::fromStdString(goal.name)
                                                 : wordFor(statusView, Criterion::Requirements);
        }
        const bool meets = std::ranges::binary_search(goal.tests, tests_[index.column() - FirstTest].first);
        return meets ? QStringLiteral("●") : QString();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
            return {};
        }
        if (section < FirstTest) {
            return section == Requirement ? Suite::tr("Requirement") : Suite::tr("Verdict");
        }
        return section - FirstTest < std::ssize(tests_) ? tests_[section - FirstTest].second : QString();
    }

private:
    void refresh() {
        const CoverageReport* coverageReport = context_.assessment.coverageOf(Criterion::Requirements);
        if (std::exchange(shown_, coverageReport) == coverageReport) {
            return;
        }
        beginResetModel();
        goals_ = coverageReport != nullptr ? coverageReport->goals : std::vector<CoverageReport::Entry>();
        goals_.resize(goals_.size() - (coverageReport != nullptr ? coverageReport->negativeGoals : 0));
        std::set<int> rows;
        for (const CoverageReport::Entry& goal : goals_) {
            rows.insert(goal.tests.begin(), goal.tests.end());
        }
        tests_.clear();
        for (const int row : rows) {
            tests_.emplace_back(row, QString::fromStdString(context_.suite.picks()[row].test.name));
        }
        endResetModel();
    }

    SuiteContext context_;
    const CoverageReport* shown_ = nullptr;
    std::vector<CoverageReport::Entry> goals_;
    std::vector<std::pair<int, QString>> tests_;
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
        const bool mutants = countsMutants(assessment.criterion());
        const bool sentences = mutants || list->columnWidth(GoalsModel::GoalName) > 15 * list->fontInfo().pixelSize();
        list->setTextElideMode(mutants ? Qt::ElideRight : Qt::ElideMiddle);
        list->setColumnHidden(GoalsModel::Detail, sentences);
        list->header()->setStretchLastSection(!sentences);
        if (sentences) {
            list->header()->setSectionResizeMode(GoalsModel::GoalName, QHeaderView::Stretch);
        }
        reason->hide();
    });
    const auto show = [list, goals, reason, &selection = context.selection](const QModelIndex& index) {
        constexpr int kLongestReason = 600;
        const GoalsModel::Row& goal = goals->at(index.row());
        reason->setText(sentenceOn(goal).left(kLongestReason));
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
            assessment.setCriterion(criterionNames()[index.row()].first);
        });
    }
    return widgetWith(vbox({list}), kPageMargins);
}

QWidget* requirementsPage(const SuiteContext& context) {
    auto* list = new QTreeView;
    auto* matrix = new RequirementsMatrix(context, list);
    showAsTable(list, matrix, Suite::tr("Requirements matrix"), Suite::tr("Which tests meet each requirement"));
    list->header()->setStretchLastSection(false);
    auto* empty =
        new EmptyState(themedIcon("list", Tone::Quiet), Suite::tr("No requirements yet"),
                       Suite::tr("Give states or transitions requirement tags in the Edit tab, and this shows which "
                                 "tests meet each one."));
    empty->hide();

    QWidget* page = widgetWith(vbox({list, empty}), kPageMargins);

    QObject::connect(matrix, &QAbstractItemModel::modelReset, page,
                     [list, empty, matrix, &assessment = context.assessment] {
                         if (assessment.coverageOf(Criterion::Requirements) != nullptr) {
                             empty->setVisible(matrix->rowCount({}) == 0);
                             list->setHidden(matrix->rowCount({}) == 0);
                         }
                         list->resizeColumnToContents(RequirementsMatrix::Requirement);
                         list->resizeColumnToContents(RequirementsMatrix::Verdict);
                     });
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated}) {
        QObject::connect(list, signal, page, [matrix, &selection = context.selection](const QModelIndex& index) {
            selection.reveal(matrix->elementAt(index.row()));
        });
    }
    return page;
}

} // namespace pathfront::inline panels
