#pragma once

#include "core/formats/import/chart.h"
#include "core/model/model.h"
#include "core/model/syntax/syntax_tree.h"

#include <QStringList>

#include <span>

// The one list of model formats. The command line, the file dialogs and the menus are all made from it.

namespace pathfront::inline formats {

struct WrittenModel {
    std::string text;
    std::vector<Remark> remarks; ///< what the format cannot hold, with its line in the model
};

struct ModelFormat {
    std::string name; ///< for --from and --to
    QString title;
    QStringList extensions;                          ///< the first is given to new files
    QString signature;                               ///< a regular expression for what only this format's text has
    Chart (*read)(std::string_view bytes) = nullptr; ///< throws InputError with the line
    WrittenModel (*write)(const SyntaxTree& syntax, const Model& model) = nullptr; ///< of a model without errors
    QString hint; ///< like the signature, for text in which no format has its own

    /// Our own, which needs neither a reader nor a writer.
    bool isNative() const { return read == nullptr && write == nullptr; }

    bool isReadable() const { return isNative() || read != nullptr; }

    bool isWritable() const { return isNative() || write != nullptr; }
};

/// A format's source specialises this for a tag of its own, which one row in model_formats.cpp names. It must never get
/// a definition of its own, which would hide those.
template <typename Tag>
ModelFormat describeFormat();

/// Our own comes first.
std::span<const ModelFormat> modelFormats();

/// Extensions that may hold any of several formats.
QStringList sharedExtensions();

/// "*.dot *.gv"
QString filePatterns(const QStringList& extensions);
/// For a dialog that opens models: all formats at once, then each, then any file.
QString modelFileFilter();

// These are null if there is no such format.

const ModelFormat* formatNamed(std::string_view name);
const ModelFormat* formatOfExtension(const QString& path);
/// The one whose signature comes first in the text.
const ModelFormat* formatOfContent(std::string_view bytes);

} // namespace pathfront::inline formats
