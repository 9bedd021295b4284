#include "ui/suite/tests_page.h"

#include "core/cover/repair.h"
#include "ui/steps/steps_view.h"
#include "ui/suite/test_details.h"
#include "ui/theme/controls.h"
#include "ui/theme/empty_state.h"
#include "ui/theme/icons.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QMenu>
#include <QStackedLayout>
#include <QToolButton>
#include <QVBoxLayout>

namespace pathfront {

TestsPage::TestsPage(const SuiteContext& context)
    : context_(context), model_(new TestsModel(context.suite, context.review, this)), list_(new QTreeView),
      pages_(new QStackedLayout(this)), heading_(headingLabel()), simulate_(simulateAction(this)),
      accept_(command(tr("&Accept"), tr("Expect what the model now does, in the selected tests that have changed"), {},
                      [this] { acceptSelected(); })),
      repair_(command(tr("Re&pair"), tr("Find new inputs toward the same goal for the selected tests"), {},
                      [this] { repairSelected(); })),
      details_(new TestDetails(context, {accept_, repair_})) {
    buildList();
    auto* empty = new EmptyState;
    empty->setMessage(themedIcon("list", Tone::Quiet), tr("No tests yet"),
                      tr("Press Cover everything for a small suite that meets every goal. Tests that you pick in "
                         "Search or keep in Simulate gather here too."));
    auto* padded = new QWidget;
    (new QVBoxLayout(padded))->addWidget(empty);
    padded->layout()->setContentsMargins(0, 8, 0, 0);
    pages_->addWidget(padded);
    pages_->addWidget(buildBody());

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TestsPage::noteSelection);
    connect(simulate_, &QAction::triggered, this,
            [this] { Q_EMIT simulationRequested(context_.suite.picks()[currentRow_].test.trace); });
    connect(&context.suite, &Suite::changed, this, &TestsPage::restoreSelection);
    connect(&context.suite, &Suite::settling, this, [this] {
        if (list_->isAncestorOf(window()->focusWidget())) {
            list_->setFocus();
        }
        QCoreApplication::sendPostedEvents(model_, QEvent::MetaCall);
    });
    // A repair of other tests, or for another machine, must not land.
    connect(&context.review, &SuiteReview::replayed, this, [this] {
        repairing_.cancel();
        refresh();
    });
    restoreSelection();
}

QAction* TestsPage::command(const QString& text, const QString& help, const QKeySequence& keys,
                            std::function<void()> act) {
    auto* action = new QAction(text, this);
    action->setToolTip(help);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, std::move(act));
    return action;
}

void TestsPage::buildList() {
    list_->setModel(model_);
    showAsTable(list_);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setEditTriggers(QAbstractItemView::DoubleClicked);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setDragDropOverwriteMode(false);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->setProperty("editable", true);
    list_->setColumnWidth(TestsModel::TestName, 10 * fontInfo().pixelSize());
    list_->header()->setSectionResizeMode(TestsModel::Length, QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(TestsModel::Status, QHeaderView::ResizeToContents);
    describeControl(list_, tr("Tests"), tr("Select a test to see its steps and its path"));

    needSelection_ = {
        simulate_,
        command(tr("Re&name"), tr("Give this test another name"), Qt::Key_F2,
                [this] { list_->edit(model_->index(currentRow_, TestsModel::TestName)); }),
        command(tr("Edit No&te"), tr("Write about this test"), {}, [this] { details_->editNote(); }),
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
    list_->addActions(needSelection_);
    list_->addActions(
        {separator(), accept_, repair_, separator(),
         selector(tr("Select &Changed Tests"), [this](int row) { return hasStatus(row, Replay::Status::Changed); }),
         selector(tr("Select &Broken Tests"), [this](int row) { return hasStatus(row, Replay::Status::Broken); }),
         selector(tr("&Select Tests That Add Nothing"), [this](int row) { return model_->addsNothing(row); })});
}

QWidget* TestsPage::buildBody() {
    auto* more = new QToolButton;
    more->setText(tr("More"));
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(new QMenu(more));
    more->menu()->addActions(list_->actions().mid(1));
    describeControl(more, tr("More"), tr("Rename, reorder, remove or select tests"));
    auto* heading = new QHBoxLayout;
    heading->addWidget(shrinkable(heading_), 1);
    heading->addWidget(more);
    heading->addWidget(actionButton(simulate_));

    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins(0, 8, 0, 0);
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    details_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    column->addWidget(list_, 2);
    column->addLayout(heading);
    column->addWidget(details_, 3);
    return body;
}

std::vector<int> TestsPage::selectedRows() const {
    std::vector<int> rows;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (selected_.contains(context_.suite.picks()[row].test.id)) {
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
            selected_.insert(context_.suite.picks()[row].test.id);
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
    accept_->setEnabled(any(Replay::Status::Changed));
    repair_->setEnabled(!repairing_.isRunning() && (any(Replay::Status::Changed) || any(Replay::Status::Broken)));
    repair_->setText(repairing_.isRunning() ? tr("Repairing…") : tr("Re&pair"));
    if (rows.empty()) {
        heading_->setText(tr("Steps"));
        details_->present(nullptr, nullptr);
        return;
    }
    currentRow_ = std::ranges::binary_search(rows, currentRow_) ? currentRow_ : rows.front();
    const TestCase& test = context_.suite.picks()[currentRow_].test;
    heading_->setText(tr("Steps of %1").arg(QString::fromStdString(test.name)));
    details_->present(&test, model_->replayAt(currentRow_));
}

void TestsPage::moveSelected(bool down) {
    const std::vector<int> rows = selectedRows();
    context_.suite.move(std::set(selected_), down ? rows.back() + 2 : std::max(rows.front() - 1, 0));
}

void TestsPage::acceptSelected() {
    std::vector<TestCase> tests;
    for (const int row : selectedRows()) {
        if (hasStatus(row, Replay::Status::Changed)) {
            tests.push_back(accepted(context_.document.machine(), context_.suite.picks()[row].test));
        }
    }
    context_.suite.update(tr("Accept New Results"), std::move(tests));
    list_->setFocus();
}

void TestsPage::repairSelected() {
    std::vector<TestCase> tests;
    for (const int row : selectedRows()) {
        if (!hasStatus(row, Replay::Status::Unchanged)) {
            tests.push_back(context_.suite.picks()[row].test);
        }
    }
    const auto finish = [this, asked = std::ssize(tests)](std::vector<TestCase> repaired) {
        const qint64 count = std::ssize(repaired);
        context_.suite.update(tr("Repair"), std::move(repaired));
        refresh();
        const QString done = counted(count, tr("Repaired %1 test."), tr("Repaired %1 tests."));
        const QString left = counted(asked - count, tr("No way was found to the goal of %1 test, which is as it was."),
                                     tr("No way was found to the goals of %1 tests, which are as they were."));
        Q_EMIT told(count == asked ? done : count == 0 ? left : done + u' ' + left);
    };
    repairing_.start([machine = context_.document.machine(),
                      tests = std::move(tests)](const std::stop_token& stop) { return repair(machine, tests, stop); },
                     finish);
    list_->setFocus();
    refresh();
}

} // namespace pathfront
