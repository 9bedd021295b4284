#pragma once

#include "core/generate/suites/repair.h"

#include <QTreeView>

namespace pathfront::inline panels {

/// Lists steps as they were and as they are to be.
class ChangesView : public QTreeView {
    Q_OBJECT

public:
    enum Column { Where, Before, After };

    struct Row {
        QString test; ///< empty if only one is selected
        StepChange change;
    };

    ChangesView();

    void setRows(std::vector<Row> rows);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Rows;

    void fit();

    Rows* rows_;
};

} // namespace pathfront::inline panels
