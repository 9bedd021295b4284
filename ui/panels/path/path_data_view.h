#pragma once

#include "ui/document/highlight.h"
#include "ui/document/task.h"
#include "ui/panels/path/path_draft.h"
#include "ui/panels/suite/suite.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QSpinBox;
class QTabWidget;

namespace pathfront::inline panels {

class StepsView;

/// Gets the data for the draft's path, and shows it in a tab beside the path's metrics.
class PathDataView : public QWidget {
    Q_OBJECT

public:
    PathDataView(const Document& document, Highlight& highlight, Suite& suite, const PathDraft& draft);

Q_SIGNALS:
    void simulationRequested(const pathfront::Trace& trace);

private:
    QLayout* buildControls();
    QWidget* buildResult();
    void forget();
    void startOrStop();
    void showResult(TestSuite result);
    void refreshActions();

    const Document& document_;
    Suite& suite_;
    const PathDraft& draft_;
    QComboBox* method_;
    QSpinBox* seed_;
    QTabWidget* tabs_;
    QLabel* verdict_;
    QPlainTextEdit* reason_;
    StepsView* steps_;
    QAction* get_;
    QAction* add_;
    QAction* simulate_;
    TestSuite result_;
    std::stop_source halt_; ///< unlike cancelling the job, this still brings its count of evaluations
    Task job_;
};

} // namespace pathfront::inline panels
