#pragma once

#include "ui/document/latest_job.h"
#include "ui/document/spotlight.h"
#include "ui/front/search_record.h"

#include <QWidget>

class QLabel;

namespace pathfront {

class RowsView;

/// What the longer of two tests adds. While it is visible, the diagram shows that too.
class Comparison : public QWidget {
    Q_OBJECT

public:
    explicit Comparison(Spotlight& spotlight);

    void compare(const FoundFront& found, int shorter, int longer);
    void clear();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    Spotlight& spotlight_;
    QLabel* summary_;
    RowsView* differences_;
    LatestJob job_;
};

} // namespace pathfront
