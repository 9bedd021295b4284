#include "ui/document/model_loader.h"

#include "core/formats/import_model.h"
#include "core/io/files.h"

#include <QFileInfo>

namespace pathfront::inline document {

LoadedModel modelOf(SyntaxTree syntax, const QString& path) {
    const auto shared = std::make_shared<const SyntaxTree>(std::move(syntax));
    return {path, shared, std::make_shared<CompileResult>(compileAndCheck(*shared))};
}

LoadedModel loadModel(const QString& path) {
    return modelOf(importModel(readFile(path), path).syntax, QFileInfo(path).absoluteFilePath());
}

} // namespace pathfront::inline document
