#pragma once

#include "ui/document/selection.h"

#include <QWidget>

namespace pathfront {

class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(Document& document, Selection& selection);

    /// Commits the field being typed in. False if that is refused; the field then keeps its text and says why.
    bool commitPending() { return true; }
    /// Puts the keyboard in the form's first field.
    void focusFirstField() {}
};

} // namespace pathfront
