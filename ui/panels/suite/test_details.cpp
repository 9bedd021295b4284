#include "ui/panels/suite/test_details.h"

#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QVBoxLayout>

namespace pathfront::inline panels {

TestDetails::TestDetails(const SuiteContext& context, const QList<QAction*>& remedies)
    : suite_(context.suite), banner_(new QFrame), difference_(shrinkable(plainLabel())), note_(new QLineEdit),
      changes_(new ChangesView), steps_(new StepsView(context.document, context.highlight)) {
    difference_->setWordWrap(true);
    banner_->setProperty("card", true);
    auto* row = new QHBoxLayout(banner_);
    row->setContentsMargins(10, 6, 6, 6);
    row->addWidget(difference_, 1);
    for (QAction* remedy : remedies) {
        row->addWidget(actionButton(remedy));
    }
    note_->setPlaceholderText(tr("Add a note"));
    describeControl(note_, tr("Note"), tr("Your own words about this test; they are saved and exported with it"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(banner_);
    for (QWidget* list : std::initializer_list<QWidget*>{changes_, steps_}) {
        list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        column->addWidget(list, 1);
    }
    column->addWidget(note_);

    changes_->hide();

    connect(note_, &QLineEdit::editingFinished, this, &TestDetails::commitNote);
    connect(&suite_, &Suite::settling, this, &TestDetails::commitNote);
}

void TestDetails::present(const TestCase* test, const Replay* replay, const QString& remark,
                          std::vector<ChangesView::Row> changes) {
    constexpr int kLongestDifference = 300;
    const TestCase none;
    const TestCase& shown = test != nullptr ? *test : none;
    if (std::exchange(id_, shown.id) != shown.id || !note_->isModified()) {
        note_->setText(QString::fromStdString(shown.note));
    }
    note_->setEnabled(test != nullptr);
    if (Trace trace = replay != nullptr ? withCurrentNames(shown, *replay).trace : shown.trace; shown_ != trace) {
        shown_ = std::move(trace);
        steps_->setTrace(shown_);
    }
    QString difference = replay != nullptr ? QString::fromStdString(replay->difference) : QString();
    steps_->flagInput(difference.isEmpty() ? std::nullopt : std::optional(replay->step));
    difference = difference.size() > kLongestDifference ? difference.left(kLongestDifference) + u'…' : difference;
    difference_->setText((difference + u' ' + remark).trimmed());
    banner_->setVisible(!difference_->text().isEmpty());
    changes_->setRows(std::move(changes));
}

void TestDetails::showChanges(bool shown) {
    changes_->setVisible(shown);
    steps_->setVisible(!shown);
    note_->setVisible(!shown);
}

void TestDetails::editNote() {
    note_->setFocus();
}

void TestDetails::commitNote() {
    const auto pick = std::ranges::find(suite_.picks(), id_, [](const Suite::Pick& each) { return each.test.id; });
    if (note_->isModified() && pick != suite_.picks().end()) {
        note_->setModified(false);
        TestCase test = pick->test;
        test.note = note_->text().toStdString();
        suite_.update(tr("Change Note"), {std::move(test)});
    }
}

} // namespace pathfront::inline panels
