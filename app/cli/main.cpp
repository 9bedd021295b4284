#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/model/input_error.h"
#include "core/model/spelling.h"
#include "core/search/job.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>

namespace pathfront::cli {
namespace {

void addOption(CLI::App& app, const Option& option) {
    if (option.valueName.empty() && option.names.starts_with('-')) {
        app.add_flag_callback(option.names, [read = option.read] { read({}); }, option.help);
        return;
    }
    const auto readAll = [option](const CLI::results_t& values) {
        try {
            std::ranges::for_each(values, option.read);
        } catch (const InputError& error) {
            throw InputError(option.names.substr(0, option.names.find(',')) + ": " + error.what());
        }
        return true;
    };
    app.add_option(option.names, CLI::callback_t(readAll), option.help)
        ->type_name(option.valueName)
        ->allow_extra_args(option.count == Option::Count::Any && !option.names.starts_with('-'))
        ->required(option.count == Option::Count::Once)
        ->multi_option_policy(option.count == Option::Count::Any ? CLI::MultiOptionPolicy::TakeAll
                                                                 : CLI::MultiOptionPolicy::Throw);
}

/// CLI11 is told to allow what it does not know, so that it can be refused here with a suggestion.
void refuseExtras(const CLI::App& app) {
    std::vector<std::string> extras = app.remaining();
    std::erase(extras, "--");
    if (extras.empty()) {
        return;
    }
    const std::string& extra = extras.front();
    std::vector<std::string> known;
    std::string problem = "unexpected argument '";
    if (extra.starts_with('-')) {
        problem = "there is no option '";
        for (const CLI::Option* option : app.get_options()) {
            known.push_back(option->get_name());
        }
    } else if (app.get_parent() == nullptr) {
        problem = "there is no command '";
        for (const CLI::App* command : app.get_subcommands({})) {
            known.push_back(command->get_name());
        }
    }
    throw InputError(problem + extra + "'" + didYouMean(extra.substr(0, extra.find('=')), known));
}

void refuseAllExtras(const CLI::App& app) {
    refuseExtras(app);
    for (const CLI::App* command : app.get_subcommands()) {
        refuseExtras(*command);
    }
}

ExitStatus runProgram(int argc, char** argv) {
    CLI::App app("Turns an extended finite state machine into tests.", "pathfront-cli");
    app.set_version_flag("--version", "pathfront-cli " PATHFRONT_VERSION);
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.footer(
        "Exit status: 0 done; 1 done, but the answer is no; 2 bad usage or an unusable file; 3 an inconclusive log.\n"
        "'pathfront-cli COMMAND --help' lists a command's options.");
    std::map<const CLI::App*, std::unique_ptr<Command>> commands;
    for (std::unique_ptr<Command>& command : allCommands()) {
        const Command::Usage usage = command->usage();
        CLI::App* parser = app.add_subcommand(usage.name, usage.summary)->group("Commands");
        parser->footer("Example: pathfront-cli " + usage.name + " " + usage.example);
        for (const Option& option : usage.options) {
            addOption(*parser, option);
        }
        commands.emplace(parser, std::move(command));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::Done;
    } catch (const CLI::ArgumentMismatch& error) {
        const std::string message = error.what();
        throw InputError(message.substr(0, message.find(':')) + " takes exactly one value; see --help");
    } catch (const CLI::ParseError& error) {
        refuseAllExtras(app); // a misspelt option explains more than the missing one does
        throw InputError(std::string(error.what()) + "; see --help");
    }
    refuseAllExtras(app);
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return ExitStatus::Unusable;
    }
    return commands.at(app.get_subcommands().front())->run();
}

const std::terminate_handler kUsualTermination = std::get_terminate();

/// Memory can also run out where nothing may be thrown, as in the destructor of a JSON value.
void endForLackOfMemory() {
    try {
        if (std::current_exception()) {
            throw;
        }
    } catch (const std::bad_alloc&) {
        std::fputs("pathfront-cli: there is not enough memory\n", stderr);
        std::_Exit(static_cast<int>(ExitStatus::Unusable));
    } catch (...) {
        kUsualTermination();
    }
    kUsualTermination();
}

} // namespace

} // namespace pathfront::cli

int main(int argc, char** argv) {
    using namespace pathfront::cli;
    std::set_terminate(endForLackOfMemory);
    try {
        // For QProcess; given the arguments, Qt would take some for its own.
        int none = 0;
        const QCoreApplication application(none, nullptr);
        return static_cast<int>(runProgram(argc, argv));
    } catch (const std::exception&) {
        printMessage("pathfront-cli: " + pathfront::failureText());
    }
    return static_cast<int>(ExitStatus::Unusable);
}
