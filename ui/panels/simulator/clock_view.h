#pragma once

#include "ui/panels/simulator/clock.h"
#include "ui/panels/simulator/input_row.h"

namespace pathfront::inline panels {

/// The time in a simulation, the deadlines ahead, and the ways to wait. Hidden for a model without time.
class ClockView : public QWidget {
    Q_OBJECT

public:
    explicit ClockView(const Document& document);

    /// Null for none. It must outlive its use here.
    void setSimulation(Simulation* simulation);
    /// Call when the simulation has moved.
    void refresh();
    /// The time that the wait has when its row is next made, if the step is one.
    void suggest(const Step& step);

Q_SIGNALS:
    void sent(const pathfront::Stimulus& stimulus);

private:
    QString describeDeadline(const ClockReading::Deadline& deadline) const;
    void offerEarlyFiring();
    void offerJump(QPushButton* button, std::int64_t time);
    Stimulus waitOf(std::int64_t time) const;

    const Document& document_;
    Simulation* simulation_ = nullptr;
    QLabel* times_;
    QLabel* deadlines_;
    QPushButton* before_;
    QPushButton* until_;
    QPushButton* early_;
    std::optional<ClockComparisons> comparisons_;
    Stimulus firingEarly_; ///< the wait of 0 in which the nearest `within` fires
    InputRow* wait_ = nullptr;
    Value::Record lastWait_;
    std::int64_t left_ = 0; ///< to the next deadline
};

} // namespace pathfront::inline panels
