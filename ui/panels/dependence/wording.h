#pragma once

#include "core/analysis/dependence/dependence.h"

#include <QString>

namespace pathfront::inline panels {

/// "t3 sets price, which t8 reads"
QString sentenceOf(const Influence& link, const Model& model);

} // namespace pathfront::inline panels
