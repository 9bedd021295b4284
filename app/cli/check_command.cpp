#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/cli/interrupts.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/deep_check.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/search/job.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathfront::cli {
namespace {

std::size_t statesIn(const Model& model) {
    return model.states.size() - std::ranges::count(model.states, State::Kind::Region, &State::kind);
}

std::size_t inputsOf(const Model& model) {
    return std::ranges::count(model.inputs, false, &Signal::isEvent);
}

class CheckCommand : public Command {
public:
    Usage usage() override {
        return {"check",
                "List a model's problems, and its size",
                "models/vending.efsm",
                {
                    modelArgument(path_),
                    flagOption("--deep",
                               "Also find transitions that never fire, overlapping guards, model faults and dead ends, "
                               "and prove invariants",
                               deep_),
                    threadsOption(threads_),
                    effortOption(effort_),
                    searchTimeOption(seconds_),
                    destination_.fileOption("JSON"),
                    destination_.jsonOption("JSON"),
                }};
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
            for (const InvariantVerdict& verdict : findings_.invariants) {
                print(describe(verdict));
            }
            if (!whyUndecided_.empty()) {
                print(whyUndecided_);
            }
            print(summaryOf(file));
        }
        return file.machine() && outcomeOf(findings_).faults == 0 && !findings_.cutShort ? ExitStatus::Done
                                                                                         : ExitStatus::AnswerIsNo;
    }

private:
    void addDeepProblems(ModelFile& file) {
        DeepCheck deep;
        runInterruptibly(seconds_, [&](const std::stop_token& stop) {
            deep = checkDeeply(file.machine(), file.syntax(), threads_, stop, Effort::of(effort_, seconds_));
        });
        if (!deep.failure.empty()) {
            throw InputError("the deep check could not go on: " + deep.failure);
        }
        for (DeepProblem& problem : deep.problems) {
            file.addProblem(std::move(problem.diagnostic));
        }
        findings_ = {.cutShort = deep.cutShort,
                     .faults = recordsOf(*file.machine(), deep.faults),
                     .invariants = verdictsOn(file.machine()->model(), deep.invariants)};
        undecided_ = deep.undecided;
        whyUndecided_ = deep.whyUndecided;
    }

    std::string deepSummary() const {
        const int faults = outcomeOf(findings_).faults;
        const std::string found = faults > 0 ? "; " + counted(faults, "model fault") : "";
        if (findings_.cutShort) {
            return found + "; the deep check is incomplete" + earlyEnding();
        }
        return undecided_ > 0 ? found + "; " + counted(undecided_, "transition") +
                                    " could be neither fired nor proved never to fire"
                              : found;
    }

    std::string summaryOf(const ModelFile& file) const {
        const std::size_t errors = std::ranges::count(file.problems(), Severity::Error, &Diagnostic::severity);
        std::string tally = counted(errors, "error") + ", " + counted(file.problems().size() - errors, "warning");
        if (!file.machine()) {
            return tally;
        }
        const Model& model = file.machine()->model().written();
        return fmt::format("{}, {}, {}, {}, CCS {}; {}{}", counted(statesIn(model), "state"),
                           counted(model.transitions.size(), "transition"), counted(inputsOf(model), "input"),
                           counted(model.parameterNames(), "parameter"), model.ccs(),
                           file.problems().empty() && deepSummary().empty() ? "no problems" : tally, deepSummary());
    }

    static std::string importJsonOf(const ModelFile& file, const ImportReport& report) {
        std::vector<std::string> assumptions;
        for (const Remark& remark : report.remarks) {
            const ImportPlace place = file.sourceOf(remark.line);
            assumptions.push_back(fmt::format(R"({{"file": {}, "line": {}, "element": {}, "message": {}}})",
                                              printString(place.file.toStdString()), place.line,
                                              printString(remark.element), printString(remark.message)));
        }
        return fmt::format(R"({{"format": {}, "guards": {}, "untranslatedGuards": {}, "assumptions": {}}})",
                           printString(report.format.toStdString()), report.guards, report.untranslatedGuards,
                           jsonList(assumptions));
    }

    std::string jsonOf(const ModelFile& file) const {
        // A model with errors has no well-defined size.
        const Model none;
        const Model& model = file.machine() ? file.machine()->model().written() : none;
        std::string json = "{\n";
        const auto addSize = [&](std::string_view name, auto size) {
            json += fmt::format("  \"{}\": {},\n", name, file.machine() ? fmt::to_string(size) : "null");
        };
        addSize("states", statesIn(model));
        addSize("transitions", model.transitions.size());
        addSize("inputs", inputsOf(model));
        addSize("parameters", model.parameterNames());
        addSize("ccs", model.ccs());
        if (file.importReport()) {
            json += fmt::format("  \"import\": {},\n", importJsonOf(file, *file.importReport()));
        }
        if (findings_.faults) {
            json += fmt::format("  \"cutShort\": {},\n  \"undecided\": {},\n{}", findings_.cutShort, undecided_,
                                printFaultFields(findings_));
        }
        std::vector<std::string> problems;
        for (const Diagnostic& problem : file.problems()) {
            const Position position = file.positionOf(problem.span);
            problems.push_back(fmt::format(R"({{"severity": "{}", "line": {}, "column": {}, "message": {}}})",
                                           severityName(problem.severity), file.sourceOf(position.line).line,
                                           position.column, printString(problem.message)));
        }
        return json + "  \"problems\": " + jsonList(problems) + "\n}\n";
    }

    std::string path_;
    bool deep_ = false;
    int threads_ = 0;
    std::optional<int> effort_;
    std::optional<double> seconds_;
    TestSuite findings_; ///< of the deep check, which has no tests
    int undecided_ = 0;
    std::string whyUndecided_;
    Destination destination_;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace pathfront::cli
