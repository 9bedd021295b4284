#pragma once

#include "ui/panels/simulator/input_row.h"

#include <QScrollArea>

#include <map>

class QBoxLayout;
class QCheckBox;

namespace pathfront::inline panels {

/// The inputs that the present state has transitions on, and on request the others.
class InputList : public QScrollArea {
    Q_OBJECT

public:
    explicit InputList(const Document& document);

    /// Null for none. It must outlive its use here.
    void setSimulation(Simulation* simulation);
    /// Call when the simulation has moved.
    void refresh();

    /// The arguments that an input has when its row is next made.
    void suggest(const Step& step) { lastArguments_[step.input] = step.arguments; }

Q_SIGNALS:
    void sent(const pathfront::Stimulus& stimulus);

private:
    void dropRow(InputRow* row);

    const Document& document_;
    Simulation* simulation_ = nullptr;
    QBoxLayout* column_;
    QLabel* none_;
    QCheckBox* showIgnored_;
    std::map<int, InputRow*> rows_;
    std::map<std::string, Value::Record> lastArguments_;
};

} // namespace pathfront::inline panels
