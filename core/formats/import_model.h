#pragma once

#include "core/formats/import/chart.h"
#include "core/model/syntax/syntax_tree.h"

#include <QStringList>

#include <map>

namespace pathfront::inline formats {

struct ModelFormat;

struct ImportPlace {
    QString file;
    int line = 0;
};

/// What became of another tool's model.
struct ImportReport {
    QString format;              ///< its title
    std::vector<Remark> remarks; ///< in the order of the source
    int guards = 0;
    int untranslatedGuards = 0;
    std::map<std::string, int> lines; ///< in the source, of states and transitions by name; 0 if that is shared
    /// If several were joined, their lines are numbered on from one to the next; each is here by its first line.
    std::map<int, QString> files;

    /// The file is empty unless several were joined.
    ImportPlace placeOf(int line) const;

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

/// The paths, with a folder's GraphWalker models in place of the folder. Throws InputError if it has none.
QStringList modelFilesIn(const QStringList& paths);
/// Whether all are GraphWalker models, each with a shared state that another file has too. Never throws.
bool belongTogether(const QStringList& paths);
/// Reads one file as importModel() does. Several, or a folder, are GraphWalker models to join at their shared states.
ReadModel importFiles(const QStringList& paths, const ModelFormat* format = nullptr);

} // namespace pathfront::inline formats
