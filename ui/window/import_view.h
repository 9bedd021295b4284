#pragma once

#include "core/formats/import_model.h"
#include "ui/document/selection.h"

#include <QWidget>

class QLabel;

namespace pathfront::inline widgets {
class RowsView;
} // namespace pathfront::inline widgets

namespace pathfront::inline window {

/// What an import assumed, until another model is opened. Choosing a row goes to its state or transition.
class ImportView : public QWidget {
    Q_OBJECT

public:
    ImportView(const Document& document, Selection& selection);

    /// Shows or hides the report; disabled unless the model was imported.
    QAction* toggleAction() const { return toggle_; }

    /// For the model that the document has just taken.
    void present(const ImportReport& report);

    QSize sizeHint() const override;

private:
    void offer(bool offered);

    const Document& document_;
    QLabel* summary_;
    RowsView* remarks_;
    QAction* toggle_;
    std::vector<ElementId> elements_; ///< of each row, or 0; ids outlast renaming
};

} // namespace pathfront::inline window
