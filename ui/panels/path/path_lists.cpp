#include "ui/panels/path/path_lists.h"

#include "core/generate/paths/complete_paths.h"
#include "core/generate/paths/metrics.h"
#include "ui/document/task.h"
#include "ui/document/transition_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QTreeWidget>

namespace pathfront::inline panels {
namespace {

/// Rows of text, of which one may be chosen by a click, Enter or Space.
class PathRows : public QTreeWidget {
    Q_DECLARE_TR_FUNCTIONS(PathRows)

public:
    PathRows(const QStringList& headings, std::function<void(int)> choose) : choose_(std::move(choose)) {
        setHeaderLabels(headings);
        showAsTable(this);
        header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        // Queued, because choosing may replace the rows.
        connect(
            this, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { chooseRow(index.row()); },
            Qt::QueuedConnection);
    }

    void addRow(const QStringList& cells) {
        auto* item = new QTreeWidgetItem(this, cells);
        for (int column = 0; column < cells.size(); ++column) {
            item->setToolTip(column, cells[column].isEmpty() ? QString() : plainToolTip(cells[column]));
        }
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
            chooseRow(currentIndex().row());
        } else {
            QTreeWidget::keyPressEvent(event);
        }
    }

private:
    void chooseRow(int row) {
        if (choose_ && row >= 0 && row < topLevelItemCount()) {
            choose_(row);
        }
    }

    std::function<void(int)> choose_;
};

std::vector<int> followersOf(const PathDraft& draft) {
    std::vector<int> followers;
    if (draft.machine()) {
        const ArrowWalk end = draft.end();
        for (int transition = 0; transition < draft.machine()->model().declaredTransitions(); ++transition) {
            if (end.allows(transition)) {
                followers.push_back(transition);
            }
        }
    }
    return followers;
}

QString inputText(const Model& model, int transition) {
    const Transition& written = model.written().transitions[transition];
    const QString trigger = triggerText(model, transition);
    if (written.input != kNoInput && model.written().inputs[written.input].isEvent) {
        return PathRows::tr("by itself, on %1").arg(trigger);
    }
    return written.whenDone ? PathRows::tr("by itself, %1").arg(trigger) : trigger;
}

struct FoundPaths {
    PathList list;
    QString failure;
};

/// Those of the first length from `length` on that has any.
FoundPaths findCompletePaths(const MachineRef& machine, int length, const std::stop_token& stop) {
    constexpr int kLengthsTried = 50;
    constexpr std::size_t kMostListed = 50;
    try {
        const auto rules = std::make_shared<const MoveRules>(machine);
        const int longest = std::min(length + kLengthsTried, PathRequest::kLongest);
        PathList list;
        for (; length <= longest && list.paths.empty() && !list.gaveUp && !stop.stop_requested(); ++length) {
            list = completePaths(rules, {.length = length, .limit = kMostListed}, stop);
        }
        return {.list = std::move(list)};
    } catch (const std::exception&) {
        return {.failure = failureMessage()};
    }
}

class CompletePathsList : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CompletePathsList)

public:
    explicit CompletePathsList(PathDraft& draft)
        : draft_(draft), length_(spinBox(1, PathRequest::kLongest, 5)), status_(shrinkable(quietLabel())),
          rows_(new PathRows({tr("NNEOC"), tr("Path")}, [this](int row) { draft_.set(paths_[row]); })) {
        auto* find = new QPushButton(tr("Find"));
        describeControl(length_, tr("Path length"), tr("The number of transitions in each path"));
        describeControl(find, tr("Find paths"),
                        tr("List feasible paths that end in a final state or, without one, in the initial state"));
        describeControl(rows_, tr("Complete paths"), tr("Click one, or press Enter, to make it the path"));
        QLayout* row = hbox({plainLabel(tr("Length")), length_, find, {status_, 1}});
        applyLayout(this, vbox({row, rows_}), {0, 6, 0, 0});

        connect(&job_, &Task::failed, this, &CompletePathsList::forget);
        connect(find, &QPushButton::clicked, this, &CompletePathsList::search);
        connect(&draft, &PathDraft::changed, this, [this] {
            if (machine_ != draft_.machine()) {
                forget();
            }
        });
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
        if (event->isAccepted()) {
            search();
        }
    }

private:
    void forget() {
        job_.cancel();
        machine_ = draft_.machine();
        rows_->clear();
        status_->clear();
    }

    void search() {
        forget();
        status_->setText(tr("Searching…"));
        const int length = length_->value();
        job_.start([machine = machine_,
                    length](const std::stop_token& stop) { return findCompletePaths(machine, length, stop); },
                   [this, length](const FoundPaths& found) { list(found, length); });
    }

    void list(const FoundPaths& found, std::size_t length) {
        paths_ = found.list.paths;
        for (const TransitionPath& path : paths_) {
            rows_->addRow({QString::number(metricsOf(machine_->model(), path)[NNEOC]),
                           QString::fromStdString(printPath(machine_->model(), path))});
        }
        if (paths_.empty()) {
            status_->setText(!found.failure.isEmpty() ? found.failure
                             : found.list.gaveUp      ? tr("Gave up: too many are infeasible")
                                                      : tr("None of about this length"));
        } else if (paths_.front().size() != length) {
            status_->setText(tr("None so short; these have %1").arg(paths_.front().size()));
        } else {
            status_->setText(counted(std::ssize(paths_), tr("%1 path listed"), tr("%1 paths listed")));
        }
    }

    PathDraft& draft_;
    QSpinBox* length_;
    QLabel* status_;
    PathRows* rows_;
    MachineRef machine_;
    std::vector<TransitionPath> paths_;
    Task job_;
};

} // namespace

QWidget* nextTransitionsList(PathDraft& draft) {
    auto* rows =
        new PathRows({PathRows::tr("Transition"), PathRows::tr("Input"), PathRows::tr("To")}, [&draft](int row) {
            draft.append(draft.machine()->model().transitions[followersOf(draft)[row]].id);
        });
    describeControl(rows, PathRows::tr("Next transitions"),
                    PathRows::tr("Click one, or press Enter, to add it to the path"));
    QObject::connect(&draft, &PathDraft::changed, rows, [rows, &draft] {
        const QString current = rows->currentItem() != nullptr ? rows->currentItem()->text(0) : QString();
        rows->clear();
        for (const int transition : followersOf(draft)) {
            const Model& model = draft.machine()->model();
            rows->addRow({QString::fromStdString(model.transitions[transition].name), inputText(model, transition),
                          targetText(model, transition)});
        }
        // After a loop, Enter takes the same loop again.
        rows->setCurrentItem(rows->findItems(current, Qt::MatchExactly).value(0, rows->topLevelItem(0)), 0,
                             rows->hasFocus() ? QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows
                                              : QItemSelectionModel::NoUpdate);
    });
    return rows;
}

QWidget* completePathsList(PathDraft& draft) {
    return new CompletePathsList(draft);
}

QWidget* metricsList(const PathDraft& draft) {
    auto* rows = new PathRows({PathRows::tr("Metric"), PathRows::tr("Value"), PathRows::tr("What it counts")}, {});
    describeControl(rows, PathRows::tr("Metrics"), PathRows::tr("The path's measures in Zhao, Harman and Li (2010)"));
    rows->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    for (const MetricName& metric : kMetricNames) {
        rows->addRow({QString::fromUtf8(metric.name), {}, PathRows::tr(metric.meaning)});
    }
    QObject::connect(&draft, &PathDraft::changed, rows, [rows, &draft] {
        const PathMetrics metrics =
            draft.path().empty() ? PathMetrics{} : metricsOf(draft.machine()->model(), draft.path());
        for (int metric = 0; metric < MetricCount; ++metric) {
            rows->topLevelItem(metric)->setText(1, QString::number(metrics[metric]));
        }
    });
    return rows;
}

} // namespace pathfront::inline panels
