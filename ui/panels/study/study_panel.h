#pragma once

#include "core/study/cost_model.h"
#include "ui/document/document.h"

#include <QWidget>

class QDialog;
class QLabel;
class QProgressBar;

namespace pathfront::inline panels {

class ResultView;
class StudyForm;
class StudySession;

/// The Study tab: reruns the papers' experiments. A study outlasts the model that was open when it began.
class StudyPanel : public QWidget {
    Q_OBJECT

public:
    explicit StudyPanel(const Document& document);

    /// Offers to save results that would be lost. False if the user would rather keep them here.
    bool confirmDiscard();

Q_SIGNALS:
    void costFitted(const pathfront::CostModel& model);

private:
    void runOrStop();
    bool save();
    void enlarge();
    QString statusText() const;
    void refresh();

    StudySession* session_;
    StudyForm* form_;
    QAction* run_;
    QAction* resume_;
    QAction* save_;
    QAction* enlarge_;
    QProgressBar* progress_;
    QLabel* status_;
    ResultView* results_;
    QDialog* large_ = nullptr;
};

} // namespace pathfront::inline panels
