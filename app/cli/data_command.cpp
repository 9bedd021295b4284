#include "app/cli/command.h"
#include "app/cli/interrupts.h"
#include "app/cli/terminal.h"
#include "core/engine/stimuli.h"
#include "core/generate/paths/path_data.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace pathfront::cli {
namespace {

constexpr std::array kDataAlgorithms = {std::pair{false, "guided"}, std::pair{true, "ga"}};

class DataCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"data",
                "Find arguments that fire exactly one path, or the guards that rule it out",
                "models/atm.efsm --path t1,t2,t4,t5",
                {modelArgument(modelPath_),
                 {"--path", "T1,T2,...", "Transitions from the initial state on, inputless ones too", storeIn(names_),
                  Option::Count::Once},
                 choiceOption("--algorithm", "How to search", genetic_, kDataAlgorithms),
                 wholeNumberOption("--generations", "The most generations for ga", generations_, 1),
                 seedOption(seed_),
                 threadsOption(threads_),
                 timeOption(seconds_),
                 destination_.fileOption("one test"),
                 destination_.jsonOption("a tests file")}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        const TransitionPath path = readPath(file.machine()->model());
        PathData data;
        const Job::Status status = runInterruptibly(seconds_, [&](const std::stop_token& stop) {
            data = genetic_ ? geneticData(file.machine(), path, seed_, generations_, stop)
                            : guidedData(std::make_shared<MoveRules>(file.machine()), path, stop);
        });

        TestSuite suite = suiteOf(file.machine(), path, data);
        suite.model = modelPath_;
        suite.options.push_back({"algorithm", {nameIn(kDataAlgorithms, genetic_)}});
        suite.seed = seed_;
        suite.seconds = destination_.isFile() ? std::nullopt : std::optional(status.seconds);
        suite.cutShort = status.cutShort && !data.stimuli;
        if (!destination_.wantsTable()) {
            destination_.write(printTests(suite));
        } else if (data.stimuli) {
            printLine(printStimuli(*file.machine(), *data.stimuli));
        }
        if (data.fault) {
            file.reportFault(data.fault->fault, data.fault->stimuli);
        }
        const Goal& goal = suite.goals.front();
        printMessage(fmt::format("{}{}{} ({}{}){}", nameIn(kGoalStatusNames, goal.status),
                                 goal.reason.empty() ? "" : ": ", goal.reason, counted(data.evaluations, "evaluation"),
                                 genetic_ ? ", " + counted(data.generations, "generation") : "",
                                 suite.cutShort ? earlyEnding() : ""));
        return data.stimuli ? ExitStatus::Done : ExitStatus::AnswerIsNo;
    }

private:
    TransitionPath readPath(const Model& model) const {
        // A shell takes the quotes off a name such as "ban@Login".
        const QRegularExpression bareCopy(R"re("(?:[^"\\]|\\.)*"(*SKIP)(*FAIL)|(\w+@\w+))re",
                                          QRegularExpression::UseUnicodePropertiesOption);
        try {
            return parsePath(model, QString::fromStdString(names_).replace(bareCopy, R"("\1")").toStdString());
        } catch (const InputError& error) {
            throw InputError(fmt::format("--path: {}", error.what()));
        }
    }

    std::string names_;
    bool genetic_ = false;
    std::int64_t generations_ = kMostGenerations;
    std::uint64_t seed_ = 1;
    int threads_ = 0;
    std::optional<double> seconds_;
};

} // namespace

std::unique_ptr<Command> makeDataCommand() {
    return std::make_unique<DataCommand>();
}

} // namespace pathfront::cli
