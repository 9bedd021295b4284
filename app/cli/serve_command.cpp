#include "app/cli/command.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/system/model_server.h"

#include <iostream>

namespace pathfront::cli {
namespace {

class ServeCommand : public Command {
public:
    Usage usage() override {
        return {
            "serve", "Answer the adapter protocol as the model would", "models/vending.efsm", {modelArgument(path_)}};
    }

    ExitStatus run() override {
        const ModelFile file(path_);
        if (file.reportErrors()) {
            return ExitStatus::AnswerIsNo;
        }
        ModelServer server(file.machine());
        for (std::string line; std::getline(std::cin >> std::ws, line);) {
            printLine(server.answer(line));
        }
        return ExitStatus::Done;
    }

private:
    std::string path_;
};

} // namespace

std::unique_ptr<Command> makeServeCommand() {
    return std::make_unique<ServeCommand>();
}

} // namespace pathfront::cli
