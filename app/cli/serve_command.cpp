#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/system/model_server.h"

#include <iostream>
#include <mutex>
#include <thread>

namespace pathfront::cli {
namespace {

class ServeCommand : public ModelCommand {
public:
    Usage usage() override {
        return {"serve",
                "Answer the adapter protocol as the model would",
                "models/vending.efsm",
                {modelArgument(modelPath_),
                 wholeNumberOption("--seed", "Seed of the choices that the model leaves to the system", seed_, 0),
                 flagOption("--real-time", "Let time pass by the clock, and write what time-outs give as events",
                            realTime_)}};
    }

    ExitStatus runOn(const ModelFile& file) override {
        ModelServer server(file.machine(), seed_);
        std::mutex mutex;
        auto passed = std::chrono::steady_clock::now();
        const auto catchUp = [&] {
            const auto time = std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - passed);
            if (realTime_ && time.count() > 0) {
                passed += time;
                for (const std::string& event : server.passTime(time.count())) {
                    std::cout << event << '\n' << std::flush;
                }
            }
        };
        const std::jthread clock([&](const std::stop_token& stop) {
            while (realTime_ && !stop.stop_requested()) {
                std::this_thread::sleep_for(std::chrono::milliseconds(2));
                const std::scoped_lock lock(mutex);
                catchUp();
            }
        });
        std::cin.tie(nullptr); // reading must not flush what the other thread writes
        for (std::string line; std::getline(std::cin >> std::ws, line);) {
            const std::scoped_lock lock(mutex);
            catchUp();
            printLine(server.answer(line));
        }
        return ExitStatus::Done;
    }

private:
    std::uint64_t seed_ = 1;
    bool realTime_ = false;
};

} // namespace

std::unique_ptr<Command> makeServeCommand() {
    return std::make_unique<ServeCommand>();
}

} // namespace pathfront::cli
