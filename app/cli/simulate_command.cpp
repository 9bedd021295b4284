#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/engine/simulation.h"
#include "core/engine/stimuli.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::cli {
namespace {

class SimulateCommand : public Command {
public:
    Usage usage() override {
        return {"simulate",
                "Execute inputs, and show what the model does",
                "models/vending.efsm --inputs 'create setPrice(14) coin'",
                {modelArgument(path_),
                 {"--inputs", "TEXT", "Inputs with their arguments, separated by spaces",
                  [this](const std::string& text) { inputs_ = text; }, Option::Count::Once},
                 destination_.fileOption("one test"),
                 destination_.jsonOption("a tests file")}};
    }

    ExitStatus run() override {
        const ModelFile file(path_);
        destination_.check(path_);
        if (file.reportErrors()) {
            return ExitStatus::AnswerIsNo;
        }
        const std::vector<Stimulus> stimuli = readStimuli(*file.machine());
        Simulation simulation(file.machine());
        const Trace& trace = simulation.trace();
        const Fault fault = sendAll(simulation, stimuli);
        if (trace.fault) {
            file.reportFault(fault, {});
            return ExitStatus::AnswerIsNo;
        }
        if (destination_.wantsTable()) {
            printTable(file.machine()->model(), trace);
        } else {
            destination_.write(
                printTests({.model = path_,
                            .command = "simulate",
                            .options = {{"inputs", {inputs_}}},
                            .tests = {{.id = stableId("", trace), .name = "simulation", .trace = trace}}}));
        }
        if (fault) {
            file.reportFault(fault, std::span(stimuli).first(trace.steps.size() + 1));
        }
        return fault ? ExitStatus::AnswerIsNo : ExitStatus::Done;
    }

private:
    std::vector<Stimulus> readStimuli(const Machine& machine) const {
        try {
            return parseStimuli(machine, inputs_);
        } catch (const InputError& error) {
            throw InputError(fmt::format("--inputs: {}", error.what()));
        }
    }

    /// Up to the first fault.
    static Fault sendAll(Simulation& simulation, const std::vector<Stimulus>& stimuli) {
        Fault fault = simulation.trace().fault;
        try {
            while (!fault && simulation.position() < stimuli.size()) {
                fault = simulation.send(stimuli[simulation.position()]);
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("--inputs: input {}: {}", simulation.position() + 1, error.what()));
        }
        return fault;
    }

    static std::string printOutputs(const Step& step) {
        std::string text;
        for (const Output& output : step.outputs) {
            text += (text.empty() ? "" : " ") + printCall(output.name, output.arguments);
        }
        return text;
    }

    static void printTable(const Model& model, const Trace& trace) {
        Table table({{"step", Table::Align::Right}, {"input"}, {"fired"}, {"state"}, {"outputs"}});
        table.addRow(
            {"", "(start)", printNames(trace.start.fired), printName(trace.start.state), printOutputs(trace.start)});
        int number = 0;
        for (const Step& step : trace.steps) {
            const bool waits = model.wait && step.input == model.inputs[*model.wait].name;
            const char* nothing = waits ? "(time passes)" : "(unexpected)";
            table.addRow({std::to_string(++number), printCall(step.input, step.arguments),
                          step.fired.empty() ? nothing : printNames(step.fired), printName(step.state),
                          printOutputs(step)});
        }
        table.print();
    }

    std::string path_;
    std::string inputs_;
    Destination destination_;
};

} // namespace

std::unique_ptr<Command> makeSimulateCommand() {
    return std::make_unique<SimulateCommand>();
}

} // namespace pathfront::cli
