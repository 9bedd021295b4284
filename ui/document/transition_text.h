#pragma once

#include "core/model/model.h"

#include <QString>

// A declared transition in words, as the user wrote it. The model may be lowered.

namespace pathfront::inline document {

QString sourceName(const Model& model, int transition);
/// "Paid", or "history Running, Open". That of one that stays is its source.
QString targetText(const Model& model, int transition);
/// "coin", "after 30s" or "when done"; empty if it has no trigger.
QString triggerText(const Model& model, int transition);

} // namespace pathfront::inline document
