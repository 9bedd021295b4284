#pragma once

#include "ui/panels/run/run_session.h"
#include "ui/panels/suite/suite_context.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QPlainTextEdit;

namespace pathfront::inline panels {

class StepsView;

/// One test of a run: expected against actual, the steps up to the failure, and the adapter's standard error.
/// While it is visible, the failing step is marked on the diagram.
class RunResultDetails : public QWidget {
    Q_OBJECT

public:
    RunResultDetails(const SuiteContext& context, const RunSession& session);

    /// A row of the session's results, or -1.
    void present(int row);
    /// Marks the failing step, if one is shown, over what an exploration has covered.
    void shadeDiagram();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    const TestResult& result() const;
    QString wordsFor(const RunFailure* failure, const Trace& trace) const;
    void refresh();
    void offerKeeping();
    void markFailure(const Step& step);

    SuiteContext context_;
    const RunSession& session_;
    int row_ = -1;
    QWidget* card_;
    QLabel* contrast_;
    QCheckBox* shrunk_;
    QAction* keep_;
    QWidget* keeping_;
    StepsView* steps_;
    QPlainTextEdit* errors_;
    Shading mark_;
    std::set<ElementId> active_; ///< of a statechart, the states that the failing step should end in
};

} // namespace pathfront::inline panels
