#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/engine/simulation.h"
#include "core/engine/stimuli.h"
#include "core/io/tests_file.h"
#include "core/model/choices.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <fmt/ranges.h>

#include <ranges>

namespace pathfront::cli {
namespace {

class SimulateCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"simulate",
                "Execute inputs, and show what the model does",
                "models/vending.efsm --inputs 'create setPrice(14) coin'",
                {modelArgument(modelPath_),
                 {"--inputs", "TEXT", "Inputs with their arguments, separated by spaces", storeIn(inputs_),
                  Option::Count::Once},
                 destination_.fileOption("one test"),
                 destination_.jsonOption("a tests file")}};
    }

    ExitStatus runOn(const ModelFile& file) override {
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
                printTests({.model = modelPath_,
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
        const auto print = [](const Output& output) { return printCall(output.name, output.arguments); };
        return fmt::to_string(fmt::join(std::views::transform(step.outputs, print), " "));
    }

    static void printTable(const Model& model, const Trace& trace) {

        Table table({{"step", Table::Align::Right}, {"input"}, {"fired"}, {"state"}, {"outputs"}});
        table.addRow(
            {"", "(start)", printNames(trace.start.fired), printState(trace.start.state), printOutputs(trace.start)});
        int number = 0;
        for (const Step& step : trace.steps) {
            const bool waits = model.wait && step.input == model.inputs[*model.wait].name;
            const char* nothing = waits ? "(time passes)" : "(unexpected)";
            table.addRow({std::to_string(++number), printCall(step.input, step.arguments) + printChoices(step.choices),
                          step.fired.empty() ? nothing : printNames(step.fired), printState(step.state),
                          printOutputs(step)});
        }
        table.print();
    }

    std::string inputs_;
};

} // namespace

std::unique_ptr<Command> makeSimulateCommand() {
    return std::make_unique<SimulateCommand>();
}

} // namespace pathfront::cli
