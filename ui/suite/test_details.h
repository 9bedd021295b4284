#pragma once

#include "ui/suite/suite_context.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace pathfront {

class StepsView;

/// One test: how it differs from the model, its note and its steps.
class TestDetails : public QWidget {
    Q_OBJECT

public:
    /// The remedies are offered beside a difference.
    TestDetails(const SuiteContext& context, const QList<QAction*>& remedies);

    /// Either may be null.
    void present(const TestCase* test, const Replay* replay);
    void editNote();

private:
    void commitNote();

    Suite& suite_;
    QWidget* banner_;
    QLabel* difference_;
    QLineEdit* note_;
    StepsView* steps_;
    std::string id_;
    Trace shown_;
};

} // namespace pathfront
