#include "app/cli/command.h"
#include "app/cli/terminal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pathfront::cli {
namespace {

/// Plain text, which the page never puts at the start of a line.
std::string roff(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        switch (c) {
        case '\\': escaped += "\\e"; break;
        case '-': escaped += "\\-"; break;
        case '\'': escaped += "\\(aq"; break;
        case '|': escaped += "|\\:"; break; // a long list of choices may break here
        default: escaped += c;
        }
    }
    return escaped;
}

std::string manualSynopsis(const Command::Usage& usage) {
    std::string line = "\\fBpathfront\\-cli " + roff(usage.name) + "\\fR";
    for (const Option& option : usage.options) {
        const std::vector<std::string> flags = flagsOf(option);
        if (flags.empty()) {
            const std::string name = "\\fI" + roff(option.names) + "\\fR";
            line += option.count == Option::Count::Once ? " " + name : " [" + name + "]";
            line += option.count == Option::Count::Any ? "..." : "";
        } else if (option.count == Option::Count::Once) {
            line += fmt::format(R"( \fB{}\fR \fI{}\fR)", roff(flags.back()), roff(option.valueName));
        }
    }
    return line + " [\\fIoptions\\fR]";
}

std::string manualSection(const Command::Usage& usage) {
    std::string text =
        fmt::format(".SS {}\n{}\n.PP\n\\&{}.\n", roff(usage.name), manualSynopsis(usage), roff(usage.summary));
    for (const Option& option : usage.options) {
        const std::vector<std::string> flags = flagsOf(option);
        const std::string names = flags.empty() ? option.names : fmt::to_string(fmt::join(flags, ", "));
        text +=
            fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n\\&{}\n", roff(names), roff(option.valueName), roff(option.help));
    }
    return text + fmt::format(".PP\nExample: pathfront\\-cli {} {}\n", roff(usage.name), roff(usage.example));
}

constexpr const char* kManualHead = R"(.TH PATHFRONT\-CLI 1 "" "Pathfront )" PATHFRONT_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
pathfront\-cli \- turn an extended finite state machine into tests
.SH SYNOPSIS
\fBpathfront\-cli\fR \fIcommand\fR [\fIarguments\fR]
.br
\fBpathfront\-cli\fR [\fIcommand\fR] \fB\-\-help\fR
.br
\fBpathfront\-cli \-\-version\fR
.SH DESCRIPTION
Does all of Pathfront's work that needs no window.
Results go to standard output and messages to standard error.
The models that the examples name are installed in \fIshare/pathfront/models\fR.
.SH COMMANDS
)";

constexpr const char* kManualTail = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Done, but the answer is no.
.TP
.B 2
Bad usage, or a file that cannot be used.
.TP
.B 3
A log has nothing wrong, but not all of it could be checked.
.SH SEE ALSO
.BR pathfront (1),
and the manual in \fIshare/doc/pathfront\fR.
)";

class ManualCommand : public Command {
public:
    Usage usage() override { return {"manual", "Print the man page", "| man -l -", {}}; }

    ExitStatus run() override {
        std::string page = kManualHead;
        for (const Usage& command : allUsages()) {
            page += manualSection(command);
        }
        printLines(page + kManualTail);
        return ExitStatus::Done;
    }
};

} // namespace

std::unique_ptr<Command> makeManualCommand() {
    return std::make_unique<ManualCommand>();
}

} // namespace pathfront::cli
