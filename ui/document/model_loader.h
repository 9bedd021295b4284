#pragma once

#include "core/analysis/compile_result.h"

#include <QString>

namespace pathfront::inline document {

struct LoadedModel {
    QString path;
    std::shared_ptr<const SyntaxTree> syntax;
    std::shared_ptr<const CompileResult> compileResult = std::make_shared<CompileResult>();
};

/// Checks and compiles a model. An untitled one has no path.
LoadedModel modelOf(SyntaxTree syntax, const QString& path = {});

/// Reads and compiles a model of any format in the calling thread. Throws InputError if it cannot be read.
LoadedModel loadModel(const QString& path);

} // namespace pathfront::inline document
