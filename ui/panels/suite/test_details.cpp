#include "ui/panels/suite/test_details.h"

#include "ui/panels/steps/steps_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QLineEdit>

namespace pathfront::inline panels {

TestDetails::TestDetails(const SuiteContext& context, const QList<QAction*>& remedies)
    : suite_(context.suite), banner_(new QFrame), difference_(wordWrapped(shrinkable(plainLabel()))),
      note_(new QLineEdit), changes_(new ChangesView), steps_(new StepsView(context.document, context.highlight)) {
    banner_->setProperty("card", true);
    QBoxLayout* row = hbox({{difference_, 1}});
    for (QAction* remedy : remedies) {
        row->addWidget(actionButton(remedy));
    }
    applyLayout(banner_, row, {10, 6, 6, 6});
    note_->setPlaceholderText(tr("Add a note"));
    describeControl(note_, tr("Note"), tr("Your own words about this test; they are saved and exported with it"));

    changes_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    steps_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    applyLayout(this, vbox({banner_, {changes_, 1}, {steps_, 1}, note_}));

    changes_->hide();

    connect(note_, &QLineEdit::editingFinished, this, &TestDetails::commitNote);
    connect(&suite_, &Suite::committingTyping, this, &TestDetails::commitNote);
}

void TestDetails::present(const TestCase* test, const Replay* replay, const QString& remark,
                          const std::vector<ChangesView::Change>& changes) {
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
    const QString difference = replay != nullptr ? QString::fromStdString(replay->difference) : QString();
    steps_->flagInput(difference.isEmpty() ? std::nullopt : std::optional(replay->step));
    difference_->setText((truncated(difference, kLongestDifference) + u' ' + remark).trimmed());
    banner_->setVisible(!difference_->text().isEmpty());
    changes_->setChanges(changes);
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
    if (const TestCase* kept = suite_.find(id_); kept != nullptr && note_->isModified()) {
        note_->setModified(false);
        TestCase test = *kept;
        test.note = note_->text().toStdString();
        suite_.update(tr("Change Note"), {std::move(test)});
    }
}

} // namespace pathfront::inline panels
