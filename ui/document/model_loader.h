#pragma once

#include "core/analysis/review.h"

#include <QObject>

namespace pathfront {

struct LoadedModel {
    QString path;
    std::shared_ptr<const SyntaxTree> syntax;
    std::shared_ptr<const Review> review = std::make_shared<Review>();
};

/// Checks and compiles a model. An untitled one has no path.
LoadedModel modelOf(SyntaxTree syntax, const QString& path = {});

/// Reads and compiles a model in the calling thread. Throws InputError if the file cannot be read or is too new.
LoadedModel loadModel(const QString& path);

/// Does the same away from the GUI thread. Only the latest request is answered.
class ModelLoader : public QObject {
    Q_OBJECT

public:
    void load(const QString& path);

    void cancel() { ++latestJob_; }

Q_SIGNALS:
    void loaded(const pathfront::LoadedModel& model);
    void failed(const QString& path, const QString& reason);

private:
    int latestJob_ = 0;
};

} // namespace pathfront
