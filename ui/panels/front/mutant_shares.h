#pragma once

#include "ui/document/task.h"
#include "ui/panels/front/search_record.h"

#include <QTimer>

namespace pathfront::inline panels {

/// Works out, in the background, what share of the model's mutants each point of a front catches.
class MutantShares : public QObject {
    Q_OBJECT

public:
    explicit MutantShares(QObject* parent);

    /// A front that is still growing is scored now and then.
    void follow(const FoundFront& found);

    /// From 0 to 100; nothing until it is known.
    std::optional<double> percentOf(const FrontPoint& point) const;

Q_SIGNALS:
    void changed();

private:
    void score();

    FoundFront found_;
    FoundFront scored_;
    std::vector<double> shares_; ///< by point of `scored_`
    QTimer pause_;
    Task job_;
};

} // namespace pathfront::inline panels
