#pragma once

#include "core/engine/simulation.h"
#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace pathfront::inline panels {

class ArgumentField;

/// One input on offer: its button, its arguments, and what it would do or why it would not.
class InputRow : public QWidget {
    Q_OBJECT

public:
    /// `last` has the arguments to start with, where they still fit.
    InputRow(const Document& document, Simulation& simulation, int input, const Value::Record& last);

    /// Call when the simulation has moved.
    void refresh();

    /// Nothing if an argument is not valid.
    const std::optional<Stimulus>& stimulus() const { return stimulus_; }

Q_SIGNALS:
    void sent(const pathfront::Stimulus& stimulus);

private:
    ArgumentField* fieldForChoice(const Field& parameter) const;
    QString describePreview(const Simulation::InputPreview& preview) const;
    QString describeObstacle(const Simulation::FailingCondition& obstacle) const;

    const Document& document_;
    Simulation& simulation_;
    const Signal& input_;
    bool waits_;
    std::optional<Stimulus> stimulus_;
    QPushButton* button_;
    std::vector<ArgumentField*> fields_;
    QLabel* note_;
};

} // namespace pathfront::inline panels
