#include "ui/forms/outline.h"

namespace pathfront {

Outline::Outline(Document&, Selection&) {}

} // namespace pathfront
