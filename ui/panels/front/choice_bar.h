#pragma once

#include "core/generate/fronts/front.h"

#include <QWidget>

#include <functional>

class QButtonGroup;

namespace pathfront::inline panels {

/// Gives the index of a front's point, if any suits.
using ChoiceRule = std::function<std::optional<std::size_t>(const TargetFront&)>;

/// Shortest, Knee, Most thorough, and the best within so many inputs.
class ChoiceBar : public QWidget {
    Q_OBJECT

public:
    ChoiceBar();

    /// Presses Shortest.
    void chooseShortest();
    /// Shows that the choice no longer follows a rule.
    void release();

Q_SIGNALS:
    void ruleChosen(const pathfront::ChoiceRule& rule);

private:
    QButtonGroup* buttons_;
};

} // namespace pathfront::inline panels
