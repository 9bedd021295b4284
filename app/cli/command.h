#pragma once

#include "app/cli/destination.h"
#include "app/cli/model_file.h"
#include "app/cli/option.h"

#include <memory>

// To add a command, write a file like serve_command.cpp, declare its maker here and list it in commands.cpp.

namespace pathfront::cli {

enum class ExitStatus {
    Done = 0,
    AnswerIsNo = 1,   ///< errors in the model, a failed test, a goal left undecided
    Unusable = 2,     ///< bad usage, or a file that cannot be read or written
    Inconclusive = 3, ///< a log has nothing wrong, but not all of it could be checked
};

class Command {
public:
    struct Usage {
        std::string name;
        std::string summary;
        std::string example;         ///< the arguments that follow the name
        std::vector<Option> options; ///< they write into the command
    };

    virtual ~Command() = default;

    virtual Usage usage() = 0;
    /// Called after the options are read. May throw InputError.
    virtual ExitStatus run() = 0;
};

/// A command that has nothing to do for a model with errors.
class ModelCommand : public Command {
public:
    ExitStatus run() override;

protected:
    /// Throws InputError for options that cannot be followed. That is told in place of the model's errors.
    virtual void checkOptions() const {}

    virtual ExitStatus runOn(const ModelFile& file) = 0;

    std::string modelPath_;
    Destination destination_;
};

std::vector<std::unique_ptr<Command>> allCommands();
/// Of every command, to describe them. The options' `read` must not be called.
std::vector<Command::Usage> allUsages();

std::unique_ptr<Command> makeCompletionCommand();
std::unique_ptr<Command> makeManualCommand();
std::unique_ptr<Command> makeCheckCommand();
std::unique_ptr<Command> makeSimulateCommand();
std::unique_ptr<Command> makeDepsCommand();
std::unique_ptr<Command> makeFrontCommand();
std::unique_ptr<Command> makeSuiteCommand();
std::unique_ptr<Command> makePathsCommand();
std::unique_ptr<Command> makeDataCommand();
std::unique_ptr<Command> makeStudyCommand();
std::unique_ptr<Command> makeConvertCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeMutateCommand();
std::unique_ptr<Command> makeRepairCommand();
std::unique_ptr<Command> makeRunCommand();
std::unique_ptr<Command> makeExploreCommand();
std::unique_ptr<Command> makeReplayCommand();
std::unique_ptr<Command> makeServeCommand();

} // namespace pathfront::cli
