#pragma once

#include "ui/document/selection.h"

#include <QWidget>

namespace pathfront {

class TextView : public QWidget {
    Q_OBJECT

public:
    TextView(Document& document, Selection& selection);

    /// For a menu: find, rename, go to definition, complete, quick fix. Their keys work while the view has the focus.
    QList<QAction*> menuActions() const { return actions(); }
};

} // namespace pathfront
