#pragma once

#include "core/engine/simulation.h"
#include "ui/document/document.h"
#include "ui/widgets/rows_view.h"

namespace pathfront::inline panels {

/// The exits, transitions and entries of a statechart's last step, in the order in which their actions ran.
class HappeningsView : public RowsView {
    Q_OBJECT

public:
    explicit HappeningsView(const Document& document);

    /// The simulation must be of the document's machine. For a flat one, this hides itself.
    void present(const Simulation& simulation);

private:
    Row rowFor(const Model& model, const Simulation::Happening& happening) const;

    const Document& document_;
};

} // namespace pathfront::inline panels
