#include "ui/panels/suite/tests_page.h"

#include "core/search/job.h"
#include "ui/panels/steps/steps_view.h"
#include "ui/panels/suite/test_details.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QMenu>
#include <QStackedLayout>

#include <numeric>

namespace pathfront::inline panels {

TestsPage::TestsPage(const SuiteContext& context)
    : context_(context), model_(new TestsModel(context.suite, context.assessment, this)), list_(new QTreeView),
      pages_(new QStackedLayout(this)), heading_(headingLabel()), simulate_(simulateAction(this)),
      accept_(command(tr("&Accept"), tr("Make the changes that wait, in all the selected tests"), {},
                      [this] { acceptSelected(); })),
      repair_(command(tr("Re&pair"), tr("Find inputs with which the selected tests give their expected results again"),
                      {}, [this] { startRepair(selectedRows()); })),
      repairAll_(command(tr("Repair A&ll"), tr("Repair every test that is changed or broken"), {},
                         [this] { repairAllOrStop(); })),
      details_(new TestDetails(context, {accept_, repair_})) {
    buildList();
    auto* empty =
        new EmptyState(themedIcon("list", Tone::Quiet), tr("No tests yet"),
                       tr("Press Cover everything for a small suite that meets every goal. Tests that you pick in "
                          "Search or keep in Simulate gather here too."));
    pages_->addWidget(widgetWith(vbox({empty}), kPageMargins));
    pages_->addWidget(buildBody());

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TestsPage::noteSelection);
    connect(simulate_, &QAction::triggered, this, [this] { Q_EMIT simulationRequested(testAt(currentRow_).trace); });
    connect(&context.suite, &Suite::changed, this, &TestsPage::restoreSelection);
    connect(&context.suite, &Suite::committingTyping, this, [this] {
        if (list_->isAncestorOf(window()->focusWidget())) {
            list_->setFocus();
        }
        QCoreApplication::sendPostedEvents(model_, QEvent::MetaCall);
    });
    // A repair of other tests, or for another machine, must not land.
    connect(&context.assessment, &SuiteAssessment::replayed, this, [this] {
        repairing_.cancel();
        refresh();
    });
    connect(&context.assessment, &SuiteAssessment::coverageReported, this,
            [this] { selectSpare_->setEnabled(context_.assessment.redundantTests().has_value()); });
    context.document.listen(Document::Replaced | Document::MachineChanged, this, [this] {
        repairs_.clear();
        refresh();
    });
    restoreSelection();
}

QAction* TestsPage::command(const QString& text, const QString& help, const QKeySequence& keys,
                            std::function<void()> act) {
    QAction* action = makeAction({}, text, help, this, std::move(act));
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    return action;
}

void TestsPage::buildList() {
    showAsTable(list_, model_, tr("Tests"), tr("Select a test to see its steps and its path"));
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setEditTriggers(QAbstractItemView::DoubleClicked);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setDragDropOverwriteMode(false);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->setProperty("editable", true);
    list_->setColumnWidth(TestsModel::TestName, 10 * fontInfo().pixelSize());
    list_->header()->setSectionResizeMode(TestsModel::Length, QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(TestsModel::Status, QHeaderView::ResizeToContents);

    needSelection_ = {
        simulate_,
        command(tr("Re&name"), tr("Give this test another name"), Qt::Key_F2,
                [this] { list_->edit(model_->index(currentRow_, TestsModel::TestName)); }),
        command(tr("Edit No&te"), tr("Write about this test"), {},
                [this] {
                    showChanges_->setChecked(false);
                    details_->editNote();
                }),
        command(tr("Move &Up"), tr("Run these tests earlier"), Qt::ALT | Qt::Key_Up, [this] { moveSelected(false); }),
        command(tr("Move &Down"), tr("Run these tests later"), Qt::ALT | Qt::Key_Down, [this] { moveSelected(true); }),
        command(tr("&Remove"), tr("Take the selected tests out of the suite"), QKeySequence::Delete,
                [this] { context_.suite.remove(std::set(selected_)); })};
    const auto selector = [this](const QString& text, const std::function<bool(int)>& wanted) {
        return command(text, {}, {}, [this, wanted] {
            selectWhere(wanted);
            list_->setFocus();
            Q_EMIT told(counted(std::ssize(selected_), tr("%1 test selected."), tr("%1 tests selected.")));
        });
    };
    const auto separator = [this] {
        auto* line = new QAction(this);
        line->setSeparator(true);
        return line;
    };
    selectSpare_ = selector(tr("&Select Tests That Add Nothing"), [this](int row) { return model_->addsNothing(row); });
    list_->addActions(needSelection_);
    list_->addActions(
        {separator(), accept_, repair_, repairAll_, separator(),
         selector(tr("Select &Changed Tests"), [this](int row) { return hasStatus(row, Replay::Status::Changed); }),
         selector(tr("Select &Broken Tests"), [this](int row) { return hasStatus(row, Replay::Status::Broken); }),
         selectSpare_});
}

QWidget* TestsPage::buildBody() {
    QToolButton* more = textToolButton(tr("More"), tr("Rename, reorder, remove or select tests"));
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(new QMenu(more));
    more->menu()->addActions(list_->actions().mid(1));
    showChanges_ = new QToolButton;
    showChanges_->setCheckable(true);
    describeControl(showChanges_, tr("Show changes"),
                    tr("Switch between the steps and their changes, before and after"));
    connect(showChanges_, &QToolButton::toggled, this, &TestsPage::showStepsOrChanges);
    repairAllButton_ = actionButton(repairAll_);
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    details_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QLayout* heading = hbox({{shrinkable(heading_), 1}, showChanges_, repairAllButton_, more, actionButton(simulate_)});
    return widgetWith(vbox({{list_, 2}, heading, {details_, 3}}), kPageMargins);
}

std::vector<int> TestsPage::selectedRows() const {
    std::vector<int> rows;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (selected_.contains(testAt(row).id)) {
            rows.push_back(row);
        }
    }
    return rows;
}

void TestsPage::selectWhere(const std::function<bool(int)>& wanted) {
    QItemSelection rows;
    for (int row = 0; row < model_->rowCount(); ++row) {
        const int first = row;
        while (row < model_->rowCount() && wanted(row)) {
            ++row;
        }
        if (row > first) {
            rows.select(model_->index(first, 0), model_->index(row - 1, TestsModel::Remarks));
        }
    }
    if (!rows.isEmpty()) {
        list_->selectionModel()->setCurrentIndex(rows.first().topLeft(), QItemSelectionModel::NoUpdate);
    }
    list_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    noteSelection();
}

void TestsPage::restoreSelection() {
    const int count = model_->rowCount();
    pages_->setCurrentIndex(count == 0 ? 0 : 1);
    const std::vector<int> kept = selectedRows();
    const int neighbour = std::min(currentRow_, count - 1);
    selectWhere([&](int row) { return kept.empty() ? row == neighbour : std::ranges::binary_search(kept, row); });
}

void TestsPage::noteSelection() {
    selected_.clear();
    for (const QItemSelectionRange& range : list_->selectionModel()->selection()) {
        currentRow_ = range.top();
        for (int row = range.top(); row <= range.bottom(); ++row) {
            selected_.insert(testAt(row).id);
        }
    }
    refresh();
    Q_EMIT selectionChanged();
}

bool TestsPage::hasStatus(int row, Replay::Status status) const {
    return model_->replayAt(row) != nullptr && model_->replayAt(row)->status == status;
}

void TestsPage::refresh() {
    const std::vector<int> rows = selectedRows();
    const auto any = [&](Replay::Status status) {
        return std::ranges::any_of(rows, [&](int row) { return hasStatus(row, status); });
    };
    for (QAction* action : std::as_const(needSelection_)) {
        action->setEnabled(!rows.empty());
    }
    accept_->setEnabled(std::ranges::any_of(rows, [this](int row) { return canAccept(row); }));
    repair_->setEnabled(!repairing_.isRunning() && (any(Replay::Status::Changed) || any(Replay::Status::Broken)));
    repair_->setText(repairing_.isRunning() ? tr("Repairing…") : tr("Re&pair"));
    repairAll_->setEnabled(repairing_.isRunning() || context_.assessment.failing() > 0);
    repairAll_->setText(repairing_.isRunning() ? tr("Stop Repairing") : tr("Repair A&ll"));
    repairAllButton_->setVisible(repairAll_->isEnabled());
    if (rows.empty()) {
        details_->present(nullptr, nullptr, {}, {});
        offerChanges(0, false);
        return;
    }
    currentRow_ = std::ranges::binary_search(rows, currentRow_) ? currentRow_ : rows.front();
    const TestCase& test = testAt(currentRow_);
    const Repair* repair = repairAt(currentRow_);
    const std::vector<ChangesView::Change> changes = changesIn(rows);
    // One new result of this test is told in full above its steps.
    offerChanges(changes.size(), changes.size() > 1 || rows.size() > 1 || repair != nullptr);
    const bool othersWait = accept_->isEnabled() && !canAccept(currentRow_);
    const QString obstacle = repair != nullptr ? QString::fromStdString(repair->obstacle) : QString();
    details_->present(&test, model_->replayAt(currentRow_),
                      othersWait ? obstacle + u' ' + tr("Changes to other selected tests wait for Accept.") : obstacle,
                      changes);
}

void TestsPage::moveSelected(bool down) {
    const std::vector<int> rows = selectedRows();
    context_.suite.move(std::set(selected_), down ? rows.back() + 2 : std::max(rows.front() - 1, 0));
}

const Repair* TestsPage::repairAt(int row) const {
    const TestCase& test = testAt(row);
    const auto found = repairs_.find(test.id);
    return found != repairs_.end() && found->second.mended.trace == test.trace ? &found->second : nullptr;
}

bool TestsPage::canAccept(int row) const {
    const Repair* repair = repairAt(row);
    return repair != nullptr ? repair->proposed.has_value() : hasStatus(row, Replay::Status::Changed);
}

std::vector<ChangesView::Change> TestsPage::changesIn(const std::vector<int>& rows) const {
    std::vector<ChangesView::Change> all;
    for (const int row : rows) {
        const TestCase& test = testAt(row);
        std::vector<StepChange> changes;
        if (const Repair* repair = repairAt(row)) {
            changes = repair->changes;
        } else if (const Replay* replay = model_->replayAt(row); canAccept(row) && replay->now) {
            changes = newResults(test.trace, *replay->now);
        }
        const QString name = rows.size() > 1 ? QString::fromStdString(test.name) : QString();
        for (StepChange& change : changes) {
            all.push_back({name, std::move(change)});
        }
    }
    return all;
}

void TestsPage::offerChanges(std::size_t count, bool shown) {
    showChanges_->setVisible(count > 0);
    showChanges_->setChecked(count > 0 && shown);
    showStepsOrChanges();
}

void TestsPage::showStepsOrChanges() {
    const bool changes = showChanges_->isChecked();
    details_->showChanges(changes);
    showChanges_->setText(changes ? tr("Steps") : tr("Changes"));
    if (changes) {
        heading_->setText(tr("Changes"));
    } else if (selectedRows().empty()) {
        heading_->setText(tr("Steps"));
    } else {
        heading_->setText(tr("Steps of %1").arg(QString::fromStdString(testAt(currentRow_).name)));
    }
}

void TestsPage::acceptSelected() {
    context_.suite.commitTyping();
    std::vector<TestCase> tests;
    for (const int row : selectedRows()) {
        const TestCase& test = testAt(row);
        if (const Repair* repair = repairAt(row); repair != nullptr && repair->proposed) {
            tests.push_back(*repair->proposed);
            tests.back().name = test.name;
            tests.back().note = test.note;
        } else if (canAccept(row)) {
            tests.push_back(accepted(context_.document.machine(), test));
        }
    }
    context_.suite.update(tr("Accept New Results"), std::move(tests));
    list_->setFocus();
}

void TestsPage::repairAllOrStop() {
    if (repairing_.isRunning()) {
        repairing_.cancel();
        refresh();
        Q_EMIT told(tr("The repair was stopped, and changed nothing."));
        return;
    }
    std::vector<int> rows(model_->rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    startRepair(rows);
}

void TestsPage::startRepair(const std::vector<int>& rows) {
    std::vector<int> failing;
    std::ranges::copy_if(rows, std::back_inserter(failing),
                         [this](int row) { return !hasStatus(row, Replay::Status::Unchanged); });
    const auto tests = std::make_shared<std::vector<TestCase>>();
    std::ranges::transform(context_.suite.picks(), std::back_inserter(*tests), &Suite::Pick::test);
    using Result = std::variant<std::vector<Repair>, QString>;
    const auto work = [machine = context_.document.machine(), tests, failing](const std::stop_token& stop) -> Result {
        try {
            Repairer repairer(machine, *tests, stop);
            std::vector<Repair> repairs;
            for (std::size_t i = 0; i < failing.size() && !stop.stop_requested(); ++i) {
                repairs.push_back(repairer.repair((*tests)[failing[i]]));
            }
            return repairs;
        } catch (const std::exception&) {
            return QString::fromStdString(failureText());
        }
    };
    repairing_.start(work, [this](Result result) {
        if (auto* repairs = std::get_if<std::vector<Repair>>(&result)) {
            finishRepair(std::move(*repairs));
        } else {
            refresh();
            Q_EMIT told(tr("The repair could not go on, and changed nothing: %1").arg(std::get<QString>(result)));
        }
    });
    list_->setFocus();
    refresh();
}

void TestsPage::finishRepair(std::vector<Repair> repairs) {
    std::vector<TestCase> mended;
    std::set<std::string> ids;
    qint64 waiting = 0;
    qint64 left = 0;
    for (Repair& repair : repairs) {
        waiting += repair.proposed ? 1 : 0;
        left += repair.obstacle.empty() ? 0 : 1;
        mended.push_back(repair.mended);
        ids.insert(repair.mended.id);
        repairs_[mended.back().id] = std::move(repair);
    }
    context_.suite.update(tr("Repair"), std::move(mended));
    selectWhere([&](int row) { return ids.contains(testAt(row).id); });
    QStringList sentences;
    const auto say = [&sentences](qint64 count, const QString& one, const QString& many) {
        if (count > 0) {
            sentences << counted(count, one, many);
        }
    };
    say(std::ssize(ids) - waiting - left, tr("Repaired %1 test."), tr("Repaired %1 tests."));
    say(waiting, tr("%1 test waits for Accept."), tr("%1 tests wait for Accept."));
    say(left, tr("%1 test cannot be repaired, and is as it was."),
        tr("%1 tests cannot be repaired, and are as they were."));
    Q_EMIT told(sentences.join(u' '));
}

} // namespace pathfront::inline panels
