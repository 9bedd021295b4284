#pragma once

#include "core/study/cost_model.h"
#include "ui/document/highlight.h"
#include "ui/panels/path/path_draft.h"
#include "ui/panels/suite/suite.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QStackedLayout;

namespace pathfront::inline panels {

/// The Path tab: builds one path, measures it and gets its data. While it shows, the path is on the diagram.
class PathPanel : public QWidget {
    Q_OBJECT

public:
    PathPanel(const Document& document, Highlight& highlight, Suite& suite);

    void append(ElementId transition) { draft_->append(transition); }

    /// Predicts with a study's fit instead of the built-in one.
    void setCostModel(const CostModel& fitted);

Q_SIGNALS:
    void shownChanged(bool shown);
    void simulationRequested(const pathfront::Trace& trace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* buildPathRow();
    QWidget* buildControls(QWidget* data);
    void showPath();
    void showRemark();
    void showCost();

    Highlight& highlight_;
    PathDraft* draft_;
    QStackedLayout* pages_;
    QLineEdit* names_;
    QLabel* remark_;
    QLabel* cost_;
    QAction* takeBack_;
    QAction* clear_;
    std::optional<CostModel> fitted_;
};

} // namespace pathfront::inline panels
