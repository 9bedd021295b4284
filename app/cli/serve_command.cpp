#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/system/model_server.h"

#include <iostream>

namespace pathfront::cli {
namespace {

class ServeCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"serve",
                "Answer the adapter protocol as the model would",
                "models/vending.efsm",
                {modelArgument(modelPath_)}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        ModelServer server(file.machine());
        for (std::string line; std::getline(std::cin >> std::ws, line);) {
            printLine(server.answer(line));
        }
        return ExitStatus::Done;
    }
};

} // namespace

std::unique_ptr<Command> makeServeCommand() {
    return std::make_unique<ServeCommand>();
}

} // namespace pathfront::cli
