#include "core/engine/stimuli.h"
#include "core/export/formats.h"
#include "core/io/files.h"
#include "core/model/input_error.h"

#include <QDir>

namespace pathfront {
namespace {

constexpr auto kExportFormats = std::to_array<ExportFormat>({
    {"pytest", "pytest", "Python tests, with an adapter that you fill in once.", exporting::makePytest},
    {"gtest", "GoogleTest", "C++17 tests, with an adapter that you fill in once.", exporting::makeGoogleTest},
    {"qttest", "Qt Test", "C++17 tests, with an adapter that you fill in once.", exporting::makeQtTest},
    {"junit5", "JUnit 5", "Java 17 tests, with an adapter that you fill in once.", exporting::makeJunit},
    {"gherkin", "Gherkin", "A feature with one scenario for each test.", exporting::makeGherkin},
    {"csv", "CSV", "One row for each step, for spreadsheets and test managers.", exporting::makeCsv},
    {"markdown", "Markdown", "A table for each test, to review or to follow by hand.", exporting::makeMarkdown},
    {"html", "HTML report", "One offline page with the diagram, fronts, coverage, verdicts and steps.",
     exporting::makeHtml},
    {"json", "JSON", "A tests file, which Pathfront reads again.", exporting::makeJson},
    {"graphwalker", "GraphWalker walk", "The lines that GraphWalker's offline command prints, a file for each test.",
     exporting::makeGraphWalkerLines},
    {"altwalker", "AltWalker steps", "Steps for AltWalker's walk command, a file for each test.",
     exporting::makeAltWalkerSteps},
});

bool reactAlike(const Step& a, const Step& b) {
    return a.fired == b.fired && a.outputs == b.outputs && a.state == b.state;
}

std::optional<std::size_t> firstDisagreement(const MachineRef& machine, const Trace& stored) {
    const Trace now = traceOf(machine, stimuliOf(*machine, stored));
    // A tests file may leave out a start at which nothing happens.
    if (stored.start == Step() ? !now.start.outputs.empty() : !reactAlike(stored.start, now.start)) {
        return 0;
    }
    const auto differing = std::ranges::mismatch(stored.steps, now.steps, reactAlike).in1;
    return differing == stored.steps.end() ? std::nullopt
                                           : std::optional<std::size_t>(differing - stored.steps.begin() + 1);
}

} // namespace

std::span<const ExportFormat> exportFormats() {
    return kExportFormats;
}

const ExportFormat* exportFormatNamed(std::string_view name) {
    const auto* found = std::ranges::find(kExportFormats, name, &ExportFormat::name);
    return found == kExportFormats.end() ? nullptr : found;
}

SavedExport saveExport(const ExportedFiles& files, const QString& folder, const QStringList& sources) {
    const auto pathOf = [&](const ExportedFile& file) {
        const QString name = QString::fromStdString(file.name);
        return folder == u"." ? name : QDir(folder).filePath(name);
    };
    const auto refuse = [](const QString& path, const char* cause) {
        throw InputError("will not write to '" + path.toStdString() + "': " + cause);
    };
    const QString mainPath = pathOf(files.front());
    for (const ExportedFile& file : files) {
        const QString path = pathOf(file);
        if (&file != &files.front() && (path == mainPath || isSameFile(path, mainPath))) {
            refuse(mainPath, file.isAdapter ? "it is the adapter" : "the tests need a file of that name beside them");
        }
        if (std::ranges::any_of(sources, [&](const QString& source) { return isSameFile(source, path); })) {
            refuse(path, "the export is made from it");
        }
    }
    if (!QDir().mkpath(folder)) {
        throw InputError("cannot make the folder '" + folder.toStdString() + "'");
    }
    SavedExport saved;
    for (const ExportedFile& file : files) {
        const QString path = pathOf(file);
        if (file.isAdapter) {
            saved.adapter = path;
            saved.adapterIsNew = !QFileInfo::exists(path);
        } else {
            saved.written.append(path);
        }
        if (!file.isAdapter || saved.adapterIsNew) {
            writeFile(path, file.text);
        }
    }
    return saved;
}

std::vector<std::optional<std::size_t>> disagreements(const MachineRef& machine, std::span<const TestCase> tests) {
    std::vector<std::optional<std::size_t>> steps;
    steps.reserve(tests.size());
    for (const TestCase& test : tests) {
        steps.push_back(firstDisagreement(machine, test.trace));
    }
    return steps;
}

} // namespace pathfront
