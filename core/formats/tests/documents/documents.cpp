#include "core/formats/tests/documents/step_rows.h"
#include "core/formats/tests/formats.h"
#include "core/formats/tests/text.h"
#include "core/generate/outcome.h"
#include "core/io/csv.h"
#include "core/io/tests_file.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::inline formats::exporting {
namespace {

/// For the middle of a line, where only these characters can start markup or a link.
std::string markdownText(std::string_view line) {
    char32_t previous = 0;
    return escaped(line, [&previous](char32_t character) -> std::string {
        const char32_t before = std::exchange(previous, character);
        const bool mayLink = (before == ':' && character == '/') || (before == 'w' && character == '.');
        if (mayLink || std::u32string_view(U"\\`*_[]<>|#~&$@").find(character) != std::u32string_view::npos) {
            return {'\\', static_cast<char>(character)};
        }
        return {};
    });
}

} // namespace

ExportedFiles makeGherkin(const ExportRequest& request) {
    const StepRows steps(request.machine);
    std::string text = "Feature: " + oneLine(request.title()) + "\n";
    if (request.suite.tests.empty()) {
        // An undefined step does not pass, where an empty feature would.
        text += fmt::format("\n  Scenario: No tests\n    Then {}\n", kNoTests);
    }
    for (const TestCase& test : request.suite.tests) {
        text += "\n  Scenario: " + oneLine(test.name) + "\n";
        if (!test.goal.empty()) {
            text += "    Goal: " + oneLine(test.goal) + "\n";
        }
        if (!test.tags.empty()) {
            text += "    Requirements: " + oneLine(joined(test.tags, std::identity())) + "\n";
        }
        for (const std::string& line : linesOf(test.note)) {
            text += "    Note: " + line + "\n";
        }
        for (const StepRow& row : steps.of(test.trace)) {
            text += row.givesToken && row.number > 0 ? fmt::format("    # step {}\n", row.number) : "";
            for (const std::string& condition : row.conditions) {
                text += "    Given " + condition + "\n";
            }
            text += row.number == 0 ? "    Given the system has just started\n"
                                    : (row.waits ? "    When we " : "    When it receives ") + row.input + "\n";
            text += (row.outputs.empty() ? "    Then it gives no output" : "    Then it outputs " + row.outputs) +
                    row.others + "\n";
            text += row.state.empty() ? "" : "    And it is in state " + row.state + "\n";
        }
    }
    return {{mainFileName(request, request.modelName + ".feature"), text}};
}

ExportedFiles makeCsv(const ExportRequest& request) {
    const StepRows steps(request.machine);
    std::string text = "test,step,input,outputs,state,fired,goal,note\r\n";
    for (const TestCase& test : request.suite.tests) {
        const std::string name = csvCell(oneLine(test.name));
        const std::string goal = csvCell(oneLine(test.goal));
        const std::string note = csvCell(joined(linesOf(test.note), std::identity(), "\n"));
        for (const StepRow& row : steps.of(test.trace)) {
            text += fmt::format(
                "{},{},{},{},{},{},{},{}\r\n", name, row.number, csvCell(row.input),
                csvCell((row.outputs.empty() && !row.others.empty() ? "no output" : row.outputs) + row.others),
                csvCell(row.state), csvCell(row.fired), goal, row.number == 0 ? note : "");
        }
    }
    return {{mainFileName(request, request.modelName + "-tests.csv"), text}};
}

ExportedFiles makeMarkdown(const ExportRequest& request) {
    const StepRows steps(request.machine);
    const std::size_t count = request.suite.tests.size();
    std::string text = fmt::format("# {}\n\n{}\n", markdownText(oneLine(request.title())),
                                   count == 0 ? kNoTests : counted(count, "test") + ", each from a fresh start.");
    for (const FaultRecord& fault : remainingFaults(request.machine, request.suite)) {
        text += "\nThe model has a fault: " + markdownText(oneLine(describe(fault))) + "\n";
    }
    for (const TestCase& test : request.suite.tests) {
        text += "\n## " + markdownText(oneLine(test.name)) + "\n\n";
        if (!test.goal.empty()) {
            text += "Goal: " + markdownText(oneLine(test.goal)) + "\n\n";
        }
        if (!test.tags.empty()) {
            text += "Requirements: " + markdownText(oneLine(joined(test.tags, std::identity()))) + "\n\n";
        }
        if (!test.note.empty()) {
            text += "Note: " + joined(linesOf(test.note), markdownText, "<br>") + "\n\n";
        }
        text += "| Step | Input | Expected outputs | State | Fired |\n|--:|---|---|---|---|\n";
        for (const StepRow& row : steps.of(test.trace)) {
            text += fmt::format("| {} | {} | {} | {} | {} |\n", row.number,
                                row.number == 0 ? "*start*" : markdownText(row.inputWithConditions()),
                                (row.outputs.empty() ? "*none*" : markdownText(row.outputs)) + markdownText(row.others),
                                markdownText(row.state), markdownText(row.fired));
        }
    }
    return {{mainFileName(request, request.modelName + "-tests.md"), text}};
}

ExportedFiles makeJson(const ExportRequest& request) {
    const TestSuite suite = withoutLapsedVerdicts(request.suite, request.machine);
    return {{mainFileName(request, request.modelName + "-export.json"), printTests(suite)}};
}

} // namespace pathfront::inline formats::exporting
