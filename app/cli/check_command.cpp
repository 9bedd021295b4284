#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/model/printer.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::cli {
namespace {

class CheckCommand : public Command {
public:
    Usage usage() override {
        return {"check",
                "List a model's problems, and its size",
                "models/vending.efsm",
                {modelArgument(path_), destination_.fileOption("JSON"), destination_.jsonOption("JSON")}};
    }

    ExitStatus run() override {
        const ModelFile file(path_);
        destination_.check(path_);
        if (!destination_.wantsTable()) {
            destination_.write(jsonOf(file));
        }
        if (destination_.wantsTable() || destination_.isFile()) {
            const auto print = destination_.isFile() ? printMessage : printLine;
            for (const Diagnostic& problem : file.problems()) {
                print(file.describe(problem));
            }
            print(summaryOf(file));
        }
        return file.machine() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    static std::string summaryOf(const ModelFile& file) {
        const std::size_t errors = std::ranges::count(file.problems(), Severity::Error, &Diagnostic::severity);
        std::string tally = counted(errors, "error") + ", " + counted(file.problems().size() - errors, "warning");
        if (!file.machine()) {
            return tally;
        }
        const Model& model = file.machine()->model();
        return fmt::format("{}, {}, {}, {}, CCS {}; {}", counted(model.states.size(), "state"),
                           counted(model.transitions.size(), "transition"), counted(model.inputs.size(), "input"),
                           counted(model.parameterNames(), "parameter"), model.ccs(),
                           file.problems().empty() ? "no problems" : tally);
    }

    static std::string jsonOf(const ModelFile& file) {
        // A model with errors has no well-defined size.
        const Model none;
        const Model& model = file.machine() ? file.machine()->model() : none;
        std::string json = "{\n";
        const auto addSize = [&](std::string_view name, auto size) {
            json += fmt::format("  \"{}\": {},\n", name, file.machine() ? fmt::to_string(size) : "null");
        };
        addSize("states", model.states.size());
        addSize("transitions", model.transitions.size());
        addSize("inputs", model.inputs.size());
        addSize("parameters", model.parameterNames());
        addSize("ccs", model.ccs());
        json += "  \"problems\": [";
        const char* separator = "\n    ";
        for (const Diagnostic& problem : file.problems()) {
            json += fmt::format(R"({}{{"severity": "{}", "line": {}, "column": {}, "message": {}}})",
                                std::exchange(separator, ",\n    "), severityName(problem.severity),
                                problem.position.line, problem.position.column, printString(problem.message));
        }
        json += file.problems().empty() ? "]\n}\n" : "\n  ]\n}\n";
        return json;
    }

    std::string path_;
    Destination destination_;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace pathfront::cli
