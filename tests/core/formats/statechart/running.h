#pragma once

#include "core/engine/simulation.h"
#include "core/formats/script/build_model.h"
#include "core/formats/statechart/flatten.h"
#include "tests/core/formats/models/formats.h"
#include "tests/support/machines.h"

#include <QStringList>

namespace pathfront::testing {

/// A statechart, imported and running.
class RunningChart {
public:
    explicit RunningChart(Chart chart) : text_(buildModel(flatten(std::move(chart))).text), run_(machineOf(text_)) {}

    /// An event that is no input of the model changes nothing.
    void send(const std::string& event) {
        if (const auto input = indexOf(model().inputs, event); input && !faulted()) {
            fault_ = run_.send({*input, {}});
        }
    }

    bool faulted() const { return fault_ || run_.trace().fault; }

    QString state() const { return QString::fromStdString(model().states[run_.state()].name); }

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
