#include "app/cli/command.h"
#include "app/cli/terminal.h"

#include <QRegularExpression>
#include <QStringList>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace pathfront::cli {
namespace {

/// What a shell can offer as an option's value.
struct ValueOffer {
    bool files = false;
    std::string words; ///< with spaces between
};

/// Choices are the small words of "NAME|all", or of a list like that which ends the help.
ValueOffer offerFor(const Option& option) {
    static const QRegularExpression listInHelp(R"(: (\S+\|\S+)$)");
    static const QRegularExpression smallWord("^[a-z0-9][-a-z0-9]*$");
    static const QRegularExpression notAFile("^(N|X|SECONDS|NAME)$");
    const QString value = QString::fromStdString(option.valueName);
    const QRegularExpressionMatch listed = listInHelp.match(QString::fromStdString(option.help));
    const QString list = listed.hasMatch() ? listed.captured(1) : value;
    if (list.contains(u'|')) {
        return {.words = list.split(u'|').filter(smallWord).join(u' ').toStdString()};
    }
    return {.files = !value.contains(notAFile)};
}

std::string backslashed(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += c;
    }
    return escaped;
}

std::string bashCase(const Command::Usage& usage) {
    std::string flags = "--help";
    std::string values;
    std::string firstArgument;
    for (const Option& option : usage.options) {
        const std::vector<std::string> names = flagsOf(option);
        const ValueOffer offer = offerFor(option);
        if (names.empty()) {
            firstArgument = &option == &usage.options.front() ? offer.words : firstArgument;
            continue;
        }
        flags += " " + names.back();
        if (!option.valueName.empty()) {
            values += fmt::format("        {}) {} ;;\n", fmt::join(names, " | "),
                                  offer.files ? "return" : "words='" + offer.words + "'");
        }
    }
    if (!firstArgument.empty()) {
        values += fmt::format("        {}) words='{}' ;;\n", usage.name, firstArgument);
    }
    return fmt::format("    {})\n        case $previous in\n{}        *) [[ $2 == -* ]] && words='{}' || return 0 ;;\n"
                       "        esac ;;\n",
                       usage.name, values, flags);
}

std::string bashScript(const std::vector<Command::Usage>& commands) {
    std::string cases;
    std::string names;
    for (const Command::Usage& usage : commands) {
        cases += bashCase(usage);
        names += usage.name + " ";
    }
    return fmt::format(R"sh(# Returning with no reply leaves the shell to offer files.
_pathfront_cli() {{
    local words previous=$3 command=
    COMPREPLY=()
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
    case $command in
    '') words='{}--help --version' ;;
{}    esac
    compopt +o default 2>/dev/null
    COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _pathfront_cli pathfront-cli
)sh",
                       names, cases);
}

std::string zshQuoted(const std::string& text) {
    return "'" + QString::fromStdString(text).replace(u'\'', R"('\'')").toStdString() + "'";
}

std::string zshArguments(const Option& option) {
    const ValueOffer offer = offerFor(option);
    const std::string choices = offer.words.empty() ? " " : "(" + offer.words + ")";
    const std::string action = offer.files ? "_files" : choices;
    const std::string repeats = option.count == Option::Count::Any ? "*" : "";
    const std::vector<std::string> flags = flagsOf(option);
    if (flags.empty()) {
        return " \\\n        " + zshQuoted(fmt::format("{}:{}:{}", repeats, option.names, action));
    }
    const std::string value = option.valueName.empty() ? "" : ":" + backslashed(option.valueName, ":") + ":" + action;
    std::string specifications;
    for (const std::string& flag : flags) {
        const char* joint = !value.empty() && flag.starts_with("--") ? "=" : "";
        specifications += " \\\n        " + zshQuoted(fmt::format("{}{}{}[{}]{}", repeats, flag, joint,
                                                                  backslashed(option.help, "\\[]:"), value));
    }
    return specifications;
}

std::string zshScript(const std::vector<Command::Usage>& commands) {
    std::string summaries;
    std::string cases;
    for (const Command::Usage& usage : commands) {
        summaries += "        " + zshQuoted(usage.name + ":" + usage.summary) + "\n";
        cases += usage.name + ")\n    _arguments '--help[List the options]'";
        for (const Option& option : usage.options) {
            cases += zshArguments(option);
        }
        cases += " ;;\n";
    }
    return fmt::format(R"sh(#compdef pathfront-cli
if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                       summaries, cases);
}

std::string fishLine(const Command::Usage& usage, const Option& option) {
    const ValueOffer offer = offerFor(option);
    const std::vector<std::string> flags = flagsOf(option);
    std::string line = fmt::format("complete -c pathfront-cli -n '__fish_seen_subcommand_from {}'", usage.name);
    if (flags.empty()) {
        return offer.files ? "" : fmt::format("{} -n '__fish_is_nth_token 2' -f -a '{}'\n", line, offer.words);
    }
    for (const std::string& flag : flags) {
        line += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    }
    if (!option.valueName.empty()) {
        line += offer.files ? " -r" : " -x -a '" + offer.words + "'";
    }
    return fmt::format("{} -d '{}'\n", line, backslashed(option.help, "\\'"));
}

std::string fishScript(const std::vector<Command::Usage>& commands) {
    std::string script = "complete -c pathfront-cli -l help -d 'List the options'\n";
    for (const Command::Usage& usage : commands) {
        script += fmt::format("complete -c pathfront-cli -n __fish_use_subcommand -f -a {} -d '{}'\n", usage.name,
                              backslashed(usage.summary, "\\'"));
        for (const Option& option : usage.options) {
            script += fishLine(usage, option);
        }
    }
    return script;
}

constexpr std::array kShellScripts = {std::pair{&bashScript, "bash"}, std::pair{&zshScript, "zsh"},
                                      std::pair{&fishScript, "fish"}};

class CompletionCommand : public Command {
public:
    Usage usage() override {
        return {"completion",
                "Print a script with which a shell completes commands and options",
                "bash",
                {choiceArgument("SHELL", "The shell that will read it", script_, kShellScripts)}};
    }

    ExitStatus run() override {
        printLines(script_(allUsages()));
        return ExitStatus::Done;
    }

private:
    decltype(&bashScript) script_ = bashScript;
};

} // namespace

std::unique_ptr<Command> makeCompletionCommand() {
    return std::make_unique<CompletionCommand>();
}

} // namespace pathfront::cli
