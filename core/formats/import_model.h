#pragma once

#include "core/import/chart.h"
#include "core/model/syntax_tree.h"

#include <QString>

#include <map>

namespace pathfront {

struct ModelFormat;

/// What became of another tool's model.
struct ImportReport {
    QString format;              ///< its title
    std::vector<Remark> remarks; ///< in the order of the source
    int guards = 0;
    int untranslatedGuards = 0;
    std::map<std::string, int> lines; ///< in the source, of states and transitions by name; 0 if that is shared

    /// "SCXML; 2 assumptions; 1 of 4 guards (25%) left for the tester to arrange"
    std::string summary() const;
};

struct ReadModel {
    SyntaxTree syntax;
    std::optional<ImportReport> report; ///< none for our own format
};

/// Reads a model in any format; unless one is given, that of the extension or else of the content. Pasted text has no
/// path. Throws InputError, naming the file and the line, for all but mistakes in our own language, which the tree
/// keeps.
ReadModel importModel(std::string bytes, const QString& path, const ModelFormat* format = nullptr);

} // namespace pathfront
