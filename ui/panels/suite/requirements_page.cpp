#include "ui/panels/suite/requirements_page.h"

#include "ui/panels/suite/goal_status_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QHeaderView>

namespace pathfront::inline panels {
namespace {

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
