#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "app/cli/progress.h"
#include "app/cli/terminal.h"
#include "core/cover/deep_check.h"
#include "core/model/name_table.h"
#include "core/model/printer.h"
#include "core/search/job.h"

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
                {modelArgument(path_),
                 {"--deep", "",
                  "Also find transitions that never fire, guards that overlap and model faults, and prove invariants",
                  [this](const std::string& /*text*/) { deep_ = true; }},
                 threadsOption(threads_),
                 timeOption(seconds_),
                 destination_.fileOption("JSON"),
                 destination_.jsonOption("JSON")}};
    }

    ExitStatus run() override {
        ModelFile file(path_, ModelFile::Report::Full);
        destination_.check(path_);
        if (deep_ && file.machine()) {
            addDeepProblems(file);
        }
        if (!destination_.wantsTable()) {
            destination_.write(jsonOf(file));
        }
        if (destination_.wantsTable() || destination_.isFile()) {
            const auto print = destination_.isFile() ? printMessage : printLine;
            for (const Diagnostic& problem : file.problems()) {
                print(file.describe(problem));
            }
            for (std::size_t i = 0; i < invariants_.size(); ++i) {
                print(describe(file.machine()->model().invariants[i], invariants_[i]));
            }
            print(summaryOf(file));
        }
        return file.machine() ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    void addDeepProblems(ModelFile& file) {
        catchInterrupts();
        DeepCheck deep;
        Job job(1, seconds_,
                [&](Job& self) { deep = checkDeeply(file.machine(), file.syntax(), threads_, self.stopToken()); });
        while (!job.waitFor(std::chrono::milliseconds(50))) {
            if (interrupted()) {
                job.stop();
            }
        }
        for (DeepProblem& problem : deep.problems) {
            file.addProblem(std::move(problem.diagnostic));
        }
        invariants_ = deep.invariants;
        if (deep.cutShort) {
            printMessage("the deep check is incomplete" + (deep.failure.empty() ? earlyEnding() : ": " + deep.failure));
        } else if (deep.undecided > 0) {
            printMessage(counted(deep.undecided, "transition") + " could be neither fired nor proved never to fire");
        }
    }

    static std::string summaryOf(const ModelFile& file) {
        const std::size_t errors = std::ranges::count(file.problems(), Severity::Error, &Diagnostic::severity);
        std::string tally = counted(errors, "error") + ", " + counted(file.problems().size() - errors, "warning");
        if (!file.machine()) {
            return tally;
        }
        const Model& model = file.machine()->model().written();
        return fmt::format("{}, {}, {}, {}, CCS {}; {}", counted(model.states.size(), "state"),
                           counted(model.transitions.size(), "transition"), counted(model.inputs.size(), "input"),
                           counted(model.parameterNames(), "parameter"), model.ccs(),
                           file.problems().empty() ? "no problems" : tally);
    }

    static std::string importJsonOf(const ModelFile& file, const ImportReport& report) {
        std::string json =
            fmt::format(R"(  "import": {{"format": {}, "guards": {}, "untranslatedGuards": {}, "assumptions": [)",
                        printString(report.format.toStdString()), report.guards, report.untranslatedGuards);
        const char* separator = "\n    ";
        for (const Remark& remark : report.remarks) {
            const ImportPlace place = file.sourceOf(remark.line);
            json += fmt::format(R"({}{{"file": {}, "line": {}, "element": {}, "message": {}}})",
                                std::exchange(separator, ",\n    "), printString(place.file.toStdString()), place.line,
                                printString(remark.element), printString(remark.message));
        }
        return json + (report.remarks.empty() ? "]},\n" : "\n  ]},\n");
    }

    std::string jsonOf(const ModelFile& file) const {
        // A model with errors has no well-defined size.
        const Model none;
        const Model& model = file.machine() ? file.machine()->model().written() : none;
        std::string json = "{\n";
        const auto addSize = [&](std::string_view name, auto size) {
            json += fmt::format("  \"{}\": {},\n", name, file.machine() ? fmt::to_string(size) : "null");
        };
        addSize("states", model.states.size());
        addSize("transitions", model.transitions.size());
        addSize("inputs", model.inputs.size());
        addSize("parameters", model.parameterNames());
        addSize("ccs", model.ccs());
        if (file.importReport()) {
            json += importJsonOf(file, *file.importReport());
        }
        for (std::size_t i = 0; i < invariants_.size(); ++i) {
            json += fmt::format(R"({}{}: "{}"{})", i == 0 ? R"(  "invariants": {)" : ", ",
                                printString(model.invariants[i].name), nameIn(kInvariantStatusNames, invariants_[i]),
                                i + 1 == invariants_.size() ? "},\n" : "");
        }
        json += "  \"problems\": [";
        const char* separator = "\n    ";
        for (const Diagnostic& problem : file.problems()) {
            const Position position = file.positionOf(problem.span);
            json += fmt::format(R"({}{{"severity": "{}", "line": {}, "column": {}, "message": {}}})",
                                std::exchange(separator, ",\n    "), severityName(problem.severity),
                                file.sourceOf(position.line).line, position.column, printString(problem.message));
        }
        json += file.problems().empty() ? "]\n}\n" : "\n  ]\n}\n";
        return json;
    }

    std::string path_;
    bool deep_ = false;
    int threads_ = 0;
    std::optional<double> seconds_;
    std::vector<InvariantStatus> invariants_;
    Destination destination_;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace pathfront::cli
