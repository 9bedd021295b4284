#include "core/formats/tests/allowed_replies.h"
#include "core/formats/tests/export_folder.h"
#include "core/formats/tests/formats.h"
#include "core/generate/outcome.h"
#include "core/generate/suites/replay.h"
#include "core/generate/suites/test_tags.h"

#include <fmt/format.h>

namespace pathfront::inline formats {
namespace {

constexpr auto kExportFormats = std::to_array<ExportFormat>({
    {"pytest", "pytest", "Python tests, with an adapter that you fill in once.", exporting::makePytest},
    {"gtest", "GoogleTest", "C++17 tests, with an adapter that you fill in once.", exporting::makeGoogleTest},
    {"qttest", "Qt Test", "C++17 tests, with an adapter that you fill in once.", exporting::makeQtTest},
    {"junit5", "JUnit 5", "Java 17 tests, with an adapter that you fill in once.", exporting::makeJunit},
    {"node", "node:test", "JavaScript tests for Node.js 18, with an adapter that you fill in once.",
     exporting::makeNodeTest},
    {"gherkin", "Gherkin", "A feature with one scenario for each test.", exporting::makeGherkin},
    {"csv", "CSV", "One row for each step, for spreadsheets and test managers.", exporting::makeCsv},
    {"markdown", "Markdown", "A table for each test, to review or to follow by hand.", exporting::makeMarkdown},
    {"html", "HTML report", "One offline page with the diagram, fronts, coverage, verdicts and steps.",
     exporting::makeHtml},
    {"json", "JSON", "A tests file, which Pathfront reads again.", exporting::makeJson},
    {"graphwalker", "GraphWalker walk", "The lines that GraphWalker's offline command prints, a file for each test.",
     exporting::makeGraphWalkerLines, exporting::whyNoWalks},
    {"altwalker", "AltWalker steps", "Steps for AltWalker's walk command, a file for each test.",
     exporting::makeAltWalkerSteps, exporting::whyNoWalks},
});

void leaveOutWhatDoesNotFit(const ExportFormat& format, ExportRequest& request, Export& made) {
    const std::vector<std::string> reasons = format.whyLeftOut(request);
    std::vector<TestCase> tests = std::exchange(request.suite.tests, {});
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (reasons[i].empty()) {
            request.suite.tests.push_back(std::move(tests[i]));
        } else {
            made.warnings.push_back(fmt::format("test '{}' is left out: {}", tests[i].name, reasons[i]));
        }
    }
}

/// A walk has no outputs, so their order does not matter to it. But it has no way to say "or".
void warnOfOtherStates(const ExportRequest& request, Export& made) {
    for (const TestCase& test : request.suite.tests) {
        const auto replies = exporting::allowedRepliesOf(request.machine, test.trace);
        for (std::size_t number = 0; number < replies.size(); ++number) {
            const std::string& planned = replies[number].front().step.state;
            const auto other = std::ranges::find_if(
                replies[number], [&](const exporting::AllowedReply& reply) { return reply.step.state != planned; });
            if (other != replies[number].end()) {
                made.warnings.push_back(fmt::format(
                    "after step {} of test '{}' the system may be in '{}' or '{}', but its walk allows only the first",
                    number, test.name, planned, other->step.state));
                break;
            }
        }
    }
}

} // namespace

std::span<const ExportFormat> exportFormats() {
    return kExportFormats;
}

const ExportFormat* exportFormatNamed(std::string_view name) {
    const auto* found = std::ranges::find(kExportFormats, name, &ExportFormat::name);
    return found == kExportFormats.end() ? nullptr : found;
}

Export makeExport(const ExportFormat& format, ExportRequest request, const QString& folder) {
    Export made;
    for (const FaultRecord& fault : remainingFaults(request.machine, request.suite)) {
        made.warnings.push_back("the model has a fault: " + describe(fault));
    }
    for (TestCase& test : request.suite.tests) {
        const Replay now = replay(request.machine, test);
        if (now.status != Replay::Status::Unchanged) {
            made.warnings.push_back(fmt::format(
                "the model no longer agrees with test '{}' at step {}; it stays as it was saved", test.name, now.step));
            made.isUsable = false;
        }
        test = withCurrentNames(std::move(test), now);
    }
    tagTests(request.machine, request.suite.tests);
    if (format.whyLeftOut != nullptr) {
        leaveOutWhatDoesNotFit(format, request, made);
        warnOfOtherStates(request, made);
    }
    if (request.suite.tests.empty()) {
        made.warnings.insert(made.warnings.begin(), "there is no test to export, so nothing would be checked");
        made.isUsable = false;
    }
    made.files = format.make(request);
    if (!folder.isEmpty()) {
        request.adapterStem = otherAdapterStem(folder, request, made.files);
        if (!request.adapterStem.empty()) {
            made.files = format.make(request);
        }
    }
    return made;
}

std::vector<std::optional<std::size_t>> disagreements(const MachineRef& machine, std::span<const TestCase> tests) {
    std::vector<std::optional<std::size_t>> steps;
    steps.reserve(tests.size());
    for (const TestCase& test : tests) {
        const Replay now = replay(machine, test);
        steps.push_back(now.status == Replay::Status::Unchanged ? std::nullopt : std::optional<std::size_t>(now.step));
    }
    return steps;
}

} // namespace pathfront::inline formats
