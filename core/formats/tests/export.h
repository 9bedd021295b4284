#pragma once

#include "core/generate/test_case.h"

#include <QStringList>

#include <functional>

// Tests as code or documents. Failures throw InputError.

namespace pathfront::inline formats {

struct ExportRequest {
    MachineRef machine;
    TestSuite suite;                      ///< the tests to export
    std::string modelName;                ///< the model's file name without its extension; adapters are named after it
    std::string fileName;                 ///< of the main file; empty for the format's own choice
    std::function<std::string()> diagram; ///< draws the model as SVG, for the formats that show it
    QString modelPath;                    ///< empty if the model has no file of the user's
    std::string adapterStem; ///< of the adapter's file and those around it; empty to name them after the model

    /// The model's title, or else its name.
    const std::string& title() const { return machine->model().title.empty() ? modelName : machine->model().title; }
};

struct ExportedFile {
    std::string name;
    std::string text;
    bool isAdapter = false; ///< the user fills it in, so it is only ever written where there is none
};

/// The main file, then those that belong beside it.
using ExportedFiles = std::vector<ExportedFile>;

struct ExportFormat {
    const char* name; ///< as the command line spells it
    const char* title;
    const char* summary;
    ExportedFiles (*make)(const ExportRequest&);
    /// If the format cannot hold every test: for each, why it is left out, or nothing.
    std::vector<std::string> (*whyLeftOut)(const ExportRequest&) = nullptr;
};

std::span<const ExportFormat> exportFormats();
/// Null if there is none.
const ExportFormat* exportFormatNamed(std::string_view name);

struct Export {
    ExportedFiles files;               ///< none if the format has no way to say that there are no tests
    std::vector<std::string> warnings; ///< each is a clause in lower case
    bool isUsable = true;              ///< it has tests, and the model agrees with them all
};

/// Tests name the transitions that fire now. If `folder` holds an adapter for the model, they use that one.
Export makeExport(const ExportFormat& format, ExportRequest request, const QString& folder = {});

/// For each test, the first step at which the model now does something else (0 for the start), if there is one.
std::vector<std::optional<std::size_t>> disagreements(const MachineRef& machine, std::span<const TestCase> tests);

} // namespace pathfront::inline formats
