#include "ui/document/model_loader.h"

#include "core/io/files.h"

#include <QFileInfo>
#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace pathfront {

LoadedModel loadModel(const QString& path) {
    auto syntax = std::make_shared<const SyntaxTree>(readFile(path));
    return {QFileInfo(path).absoluteFilePath(), syntax, compile(*syntax)};
}

void ModelLoader::load(const QString& path) {
    using Outcome = std::variant<LoadedModel, QString>;
    auto* watcher = new QFutureWatcher<Outcome>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, path, job = ++latestJob_] {
        const Outcome outcome = watcher->result();
        watcher->deleteLater();
        if (job != latestJob_) {
            return;
        }
        if (const auto* model = std::get_if<LoadedModel>(&outcome)) {
            Q_EMIT loaded(*model);
        } else {
            Q_EMIT failed(path, std::get<QString>(outcome));
        }
    });
    watcher->setFuture(QtConcurrent::run([path]() -> Outcome {
        try {
            return loadModel(path);
        } catch (const std::exception& error) {
            return QString::fromUtf8(error.what());
        }
    }));
}

} // namespace pathfront
