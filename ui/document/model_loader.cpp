#include "ui/document/model_loader.h"

#include "core/formats/import_model.h"
#include "core/io/files.h"
#include "ui/document/background.h"

#include <QFileInfo>

namespace pathfront {

LoadedModel modelOf(SyntaxTree syntax, const QString& path) {
    const auto shared = std::make_shared<const SyntaxTree>(std::move(syntax));
    return {path, shared, std::make_shared<Review>(review(*shared))};
}

LoadedModel loadModel(const QString& path) {
    return modelOf(importModel(readFile(path), path).syntax, QFileInfo(path).absoluteFilePath());
}

void ModelLoader::load(const QString& path) {
    using Outcome = std::variant<LoadedModel, QString>;
    const auto work = [path]() -> Outcome {
        try {
            return loadModel(path);
        } catch (const std::exception& error) {
            return QString::fromUtf8(error.what());
        }
    };
    runInBackground(this, work, [this, path, job = ++latestJob_](const Outcome& outcome) {
        if (job != latestJob_) {
            return;
        }
        if (const auto* model = std::get_if<LoadedModel>(&outcome)) {
            Q_EMIT loaded(*model);
        } else {
            Q_EMIT failed(path, std::get<QString>(outcome));
        }
    });
}

} // namespace pathfront
