#pragma once

#include "ui/document/task.h"
#include "ui/panels/front/choice_bar.h"
#include "ui/panels/search/targets_model.h"
#include "ui/panels/suite/suite.h"

class QCheckBox;
class QLabel;
class QSlider;
class QTreeView;

namespace pathfront::inline panels {

/// Every target's front in miniature, and one test chosen from each: by a rule, or within a total number of steps.
class Overview : public QWidget {
    Q_OBJECT

public:
    Overview(const Document& document, const SearchSession& session, Suite& suite);

Q_SIGNALS:
    void targetChosen(int transition, std::optional<int> point);

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Rows = std::vector<TargetsModel::Row>;

    void buildLayout();
    void followSession();
    void chooseWithinBudget();
    void showChoice(Rows rows);
    void countWeakTests();
    void pick();

    const Document& document_;
    const SearchSession& session_;
    Suite& suite_;
    TargetsModel* targets_;
    ChoiceBar* rules_;
    QTreeView* table_;
    QSlider* budget_;
    QLabel* total_;
    QLabel* summary_;
    QCheckBox* extend_;
    QAction* pick_;
    int wantedSteps_ = 0; ///< the slider cannot hold this while a new search has found little
    ChoiceRule rule_;     ///< empty while the budget decides
    Task fitting_;
    Task counting_;
    Task picking_;
};

} // namespace pathfront::inline panels
