#pragma once

#include "ui/document/highlight.h"
#include "ui/document/task.h"
#include "ui/panels/front/search_record.h"
#include "ui/widgets/rows_view.h"

#include <QWidget>

class QLabel;

namespace pathfront::inline panels {

/// What the longer of two tests adds. While it is visible, the diagram shows that too.
class Comparison : public QWidget {
    Q_OBJECT

public:
    explicit Comparison(Highlight& highlight);

    void compare(const FoundFront& found, int shorter, int longer);
    void clear();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    Highlight& highlight_;
    QLabel* summary_;
    RowsView* differences_;
    Task job_;
};

} // namespace pathfront::inline panels
