#pragma once

#include "core/engine/simulation.h"
#include "core/formats/script/build_model.h"
#include "core/formats/statechart/normalize.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/machines.h"

#include <QStringList>

namespace pathfront::testing {

/// A statechart, imported and running.
class RunningChart {
public:
    explicit RunningChart(Chart chart) : text_(buildModel(normalized(std::move(chart))).text), run_(machineOf(text_)) {}

    /// An event that is no input of the model changes nothing.
    void send(const std::string& event) {
        if (const auto input = indexOf(model().inputs, event); input && !faulted()) {
            fault_ = run_.send({*input, {}});
        }
    }

    bool faulted() const { return fault_ || run_.trace().fault; }

    /// Empty if there is none.
    QString fault() const {
        return faulted() ? QString::fromStdString(describe(fault_ ? fault_ : run_.trace().fault, model())) : "";
    }

    QString state() const { return QString::fromStdString(run_.machine().stateText(run_.configuration().place)); }

    Value variable(const std::string& name) const {
        return run_.variable(indexOf(model().variables, name).value(), run_.position());
    }

    /// Those of the last step.
    QString outputs() const {
        QStringList names;
        for (const Output& output : (run_.position() == 0 ? run_.trace().start : run_.trace().steps.back()).outputs) {
            names << QString::fromStdString(output.name);
        }
        return names.join(' ');
    }

    const std::string& text() const { return text_; }

    const Model& model() const { return run_.machine().model(); }

private:
    std::string text_;
    Simulation run_;
    Fault fault_;
};

inline std::string scxmlOf(const std::string& content) {
    return "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0' datamodel='ecmascript'>" + content +
           "</scxml>";
}

} // namespace pathfront::testing
