#pragma once

#include "ui/document/selection.h"

#include <QWidget>

namespace pathfront {

class Outline : public QWidget {
    Q_OBJECT

public:
    Outline(Document& document, Selection& selection);

    /// For a menu: one for each kind of declaration that can be added.
    QList<QAction*> creationActions() const { return actions(); }

Q_SIGNALS:
    /// The user has added or activated an element, so the inspector should come to the front.
    void editRequested();
};

} // namespace pathfront
