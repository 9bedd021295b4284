#pragma once

#include "core/generate/suites/repair.h"
#include "ui/widgets/rows_view.h"

namespace pathfront::inline panels {

/// Lists steps as they were and as they are to be.
class ChangesView : public RowsView {
    Q_OBJECT

public:
    enum Column { Where, Before, After };

    struct Change {
        QString test; ///< empty if only one is selected
        StepChange step;
    };

    ChangesView();

    void setChanges(const std::vector<Change>& changes);

private:
    void fit() override;
};

} // namespace pathfront::inline panels
