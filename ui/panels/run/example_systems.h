#pragma once

#include "ui/document/document.h"

#include <QTemporaryDir>

namespace pathfront::inline panels {

/// What a bundled model's tests can be run against.
struct ExampleSystem {
    const char* model = "";
    const char* adapter = ""; ///< a Python program in examples/
    bool realTime = false;
    int margin = 0; ///< ms

    QString command() const;
};

/// One without an adapter, unless the document is a bundled model that has a system. Nothing in its text counts.
ExampleSystem exampleSystemOf(const Document& document);

/// A private copy of the examples that are built into the program, so that they run wherever it is installed.
class ExampleFiles {
public:
    /// Gives $PATHFRONT_EXAMPLES its value, in a shell command that mentions it.
    QString resolved(const QString& command);

private:
    std::optional<QTemporaryDir> folder_;
};

} // namespace pathfront::inline panels
