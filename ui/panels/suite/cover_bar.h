#pragma once

#include "ui/panels/suite/suite_context.h"

#include <QWidget>
#include <set>

class QCheckBox;
class QComboBox;
class QLabel;
class QMenu;
class QProgressBar;
class QSpinBox;

namespace pathfront::inline panels {

/// The criterion, the button that covers it, and how far that has come.
class CoverBar : public QWidget {
    Q_OBJECT

public:
    explicit CoverBar(const SuiteContext& context);

    /// Cover Everything, which ignores the tests that are there, Fill the Gaps and Search Longer.
    QList<QAction*> menuActions() const { return {everything_, gaps_, longer_}; }

private:
    void start(bool onlyGaps, std::optional<int> effort = {});
    QWidget* optionsButton();
    void fillOptions();
    void refresh();

    SuiteContext context_;
    QComboBox* criteria_;
    QSpinBox* cap_;
    QCheckBox* negative_;
    QAction* everything_;
    QAction* gaps_;
    QAction* longer_;
    QWidget* longerButton_;
    QAction* button_; ///< whichever of those two fits, or Stop
    QProgressBar* progress_;
    QLabel* headline_;
    QLabel* summary_;
    QLabel* extraGoals_;
    QLabel* faults_;
    QSpinBox* extraStates_;
    QSpinBox* margin_;
    QLabel* guarantee_;
    QMenu* options_ = nullptr;
    std::set<Criterion> joined_;
    std::string endIn_; ///< a state's name; empty for anywhere
};

} // namespace pathfront::inline panels
