#pragma once

#include "ui/panels/suite/changes_view.h"
#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace pathfront::inline panels {

class StepsView;

/// One test: how it differs from the model, its note and its steps.
class TestDetails : public QWidget {
    Q_OBJECT

public:
    /// The remedies are offered beside a difference.
    TestDetails(const SuiteContext& context, const QList<QAction*>& remedies);

    /// Either may be null. The remark follows the difference.
    void present(const TestCase* test, const Replay* replay, const QString& remark,
                 const std::vector<ChangesView::Change>& changes);
    /// In place of the steps and the note.
    void showChanges(bool shown);
    void editNote();

private:
    void commitNote();

    Suite& suite_;
    QWidget* banner_;
    QLabel* difference_;
    QLineEdit* note_;
    ChangesView* changes_;
    StepsView* steps_;
    std::string id_;
    Trace shown_;
};

} // namespace pathfront::inline panels
