#pragma once

#include "core/analysis/review.h"

#include <QString>

namespace pathfront {

struct LoadedModel {
    QString path;
    std::shared_ptr<const SyntaxTree> syntax;
    std::shared_ptr<const Review> review = std::make_shared<Review>();
};

/// Checks and compiles a model. An untitled one has no path.
LoadedModel modelOf(SyntaxTree syntax, const QString& path = {});

/// Reads and compiles a model of any format in the calling thread. Throws InputError if it cannot be read.
LoadedModel loadModel(const QString& path);

} // namespace pathfront
