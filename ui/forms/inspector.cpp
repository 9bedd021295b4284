#include "ui/forms/inspector.h"

namespace pathfront {

Inspector::Inspector(Document&, Selection&) {}

} // namespace pathfront
