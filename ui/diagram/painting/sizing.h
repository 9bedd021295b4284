#pragma once

#include "ui/diagram/painting/content.h"

namespace pathfront::inline diagram {

/// Works out how large each state is, and where its self-loops and the labels between two states go by default.
void sizeContent(DiagramContent& content);

} // namespace pathfront::inline diagram
