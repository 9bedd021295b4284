#include "ui/text/text_view.h"

namespace pathfront {

TextView::TextView(Document&, Selection&) {}

} // namespace pathfront
