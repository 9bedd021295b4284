#pragma once

#include "core/analysis/compile_result.h"
#include "core/engine/cells.h"
#include "core/engine/fault.h"
#include "core/formats/import_model.h"
#include "core/generate/test_case.h"

#include <span>

namespace pathfront::cli {

/// A model named on the command line, read in any format and compiled.
class ModelFile {
public:
    /// How much is told of an import.
    enum class Report { Summary, Full };

    /// Throws InputError if the file cannot be read. Errors in the model leave machine() null.
    explicit ModelFile(const std::string& path, Report report = Report::Summary);
    /// Several files that make one model.
    ModelFile(const QStringList& paths, Report report, const ModelFormat* format);
    ~ModelFile();

    const MachineRef& machine() const { return assessment_.machine; }

    const std::vector<Diagnostic>& problems() const { return assessment_.problems; }

    const SyntaxTree& syntax() const { return read_.syntax; }

    const std::optional<ImportReport>& importReport() const { return read_.report; }

    /// The file and line for a line of the import report, or of positionOf().
    ImportPlace sourceOf(int line) const;

    /// In the user's file. Of an imported model only the line is known, and that may be 0.
    Position positionOf(Span span) const;

    /// Keeps them in file order.
    void addProblem(Diagnostic problem);

    /// "file:line:column: error: message"
    std::string describe(const Diagnostic& problem) const;
    /// Prints the errors as messages, and says whether there were any.
    bool reportErrors() const;
    /// Prints a fault's place and cause, and the inputs that lead to it.
    void reportFault(const Fault& fault, std::span<const Stimulus> stimuli) const;

    /// Warns of the faults in a tests file that the model still has, and gives them.
    std::vector<FaultRecord> reportStoredFaults(const TestSuite& suite) const;

    /// The targets that --target names, each once; all transitions if it names none. Throws InputError for an unknown
    /// name.
    std::vector<int> targets(const std::vector<std::string>& names) const;

private:
    std::string placeOf(Position position) const;
    void reportImport(Report report) const;

    std::string path_;
    ReadModel read_;
    CompileResult assessment_;
};

std::string_view severityName(Severity severity);
/// Names as a model spells them, with spaces between.
std::string printNames(const std::vector<std::string>& names);

} // namespace pathfront::cli
