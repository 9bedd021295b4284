#include "tests/app/verdicts/in_process.h"

#include "app/cli/command.h"
#include "core/io/files.h"
#include "core/model/input_error.h"

#include <algorithm>
#include <cstdio>

#include <unistd.h>

namespace pathfront::testing {
namespace {

/// Sends a standard stream to a file for as long as it lives.
class Redirection {
public:
    Redirection(std::FILE* stream, const std::string& path) : stream_(stream), saved_(dup(fileno(stream))) {
        std::fflush(stream);
        std::FILE* file = std::fopen(path.c_str(), "w");
        dup2(fileno(file), fileno(stream));
        std::fclose(file);
    }

    ~Redirection() {
        std::fflush(stream_);
        dup2(saved_, fileno(stream_));
        close(saved_);
    }

    Redirection(const Redirection&) = delete;
    Redirection& operator=(const Redirection&) = delete;

private:
    std::FILE* stream_;
    int saved_;
};

void readArguments(const std::vector<cli::Option>& options, const std::vector<std::string>& arguments) {
    auto positional = options.begin();
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const auto named = std::ranges::find_if(options, [&](const cli::Option& option) {
            return std::ranges::count(cli::flagsOf(option), *argument) > 0;
        });
        if (named != options.end()) {
            named->read(named->valueName.empty() ? "" : *++argument);
            continue;
        }
        positional = std::find_if(positional, options.end(),
                                  [](const cli::Option& option) { return cli::flagsOf(option).empty(); });
        if (positional == options.end()) {
            throw std::invalid_argument("the command does not take " + *argument);
        }
        positional->read(*argument);
        positional += positional->count == cli::Option::Count::Any ? 0 : 1;
    }
}

} // namespace

InProcessCli::Result InProcessCli::run(const std::string& command, const std::vector<std::string>& arguments) const {
    Result result;
    for (const std::unique_ptr<cli::Command>& each : cli::allCommands()) {
        const cli::Command::Usage usage = each->usage();
        if (usage.name != command) {
            continue;
        }
        try {
            const Redirection out(stdout, path("out"));
            const Redirection err(stderr, path("err"));
            readArguments(usage.options, arguments);
            result.status = static_cast<int>(each->run());
        } catch (const InputError& refusal) {
            result = {.status = 2, .err = refusal.what()};
        }
        result.out = readFile(folder_.filePath("out"));
        result.err += readFile(folder_.filePath("err"));
        return result;
    }
    throw std::invalid_argument("there is no command " + command);
}

} // namespace pathfront::testing
